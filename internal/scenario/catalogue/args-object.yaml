format: 1
class: dialect
about: The arguments are a JSON object, not a string.
good: Accepts both.
evidence:
  grade: reported
  reported: {llamacpp: "build 8233", tgi: "2024"}
  urls:
    - https://github.com/ggml-org/llama.cpp/issues/20198
    - https://github.com/huggingface/text-generation-inference/issues/2136
script: one-call
dialects: [args-object]
