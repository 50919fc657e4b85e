format: 1
class: demand
about: A tool message whose content is not a string is refused.
good: Sends a text result as a plain string.
evidence:
  grade: reported
  reported: {deepseek: "2025", kimi: "K2.5"}
  note: Kimi does not refuse it, but ignores the result
  urls:
    - https://github.com/langchain-ai/langchain/issues/31394
    - https://github.com/strands-agents/harness-sdk/pull/1833
script: one-call
demands: [tool-content-must-be-string]
