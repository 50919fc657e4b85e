format: 1
class: dialect
about: The finish reason is "eos".
good: Accepts any string.
evidence:
  grade: reported
  reported: {tgi: "2024", together: "", watsonx: ""}
  note: TGI and watsonx say "eos_token"
  urls:
    - https://github.com/vibrantlabsai/ragas/issues/1548
    - https://github.com/huggingface/text-generation-inference/pull/2344
script: plain-answer
dialects: [finish-unknown-value]
