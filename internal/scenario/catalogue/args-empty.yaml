format: 1
class: dialect
about: A tool with no parameters gets "" as its arguments.
good: Runs it with {}.
evidence:
  grade: reported
  reported: {anthropic: "behind gateways", bedrock: converse, vllm: ""}
  note: vLLM sends no arguments at all
  urls:
    - https://github.com/vercel/ai/issues/6687
    - https://github.com/vllm-project/vllm/issues/28806
    - https://github.com/vercel/ai/pull/10859
script: no-arguments
dialects: [args-empty]
