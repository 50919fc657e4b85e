format: 1
class: demand
about: A message with an empty tool_calls array is refused.
good: Leaves the key out when there are no calls.
evidence:
  grade: reported
  reported: {deepseek: "", openai: ""}
  urls:
    - https://github.com/openai/openai-node/pull/1341
    - https://github.com/anomalyco/opencode/issues/41860
script: one-call
demands: [empty-tool-calls-rejected]
