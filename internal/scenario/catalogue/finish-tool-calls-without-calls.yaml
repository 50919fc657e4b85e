format: 1
class: dialect
about: The finish reason announces calls, but the reply is empty.
good: Reports that there is no answer.
evidence:
  grade: recorded
  recorded: {together: "2026-05"}
  reported: {copilot: ""}
apis: [chat, messages]
script: empty-answer
turns:
  - finish: tool_calls
