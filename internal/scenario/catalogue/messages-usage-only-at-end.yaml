format: 1
apis: [messages]
class: dialect
about: message_start counts no tokens, and message_delta all of them.
good: Takes the last value.
evidence:
  grade: reported
  reported: {litellm: "", zai: ""}
  urls:
    - https://github.com/BerriAI/litellm/issues/41406
    - https://github.com/zai-org/GLM-5/issues/139
script: usage-after-finish
focus: [wrong-usage]
dialects: [usage-only-at-end]
