format: 1
apis: [messages]
class: demand
about: A text block that is empty or blank is refused, also beside a call.
good: Sends no blank text block.
evidence:
  grade: reported
  reported: {anthropic: ""}
  urls:
    - https://github.com/anthropics/anthropic-sdk-python/issues/461
    - https://github.com/anthropics/claude-code/issues/23440
script: one-call
demands: [no-empty-text]
