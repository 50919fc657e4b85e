format: 1
edition: 2
apis: [messages]
class: standard
about: The whole reply stands in message_start, and message_stop follows at once.
good: Runs it.
evidence:
  grade: recorded
  recorded: {anthropic: "calls from code"}
script: one-call
dialects: [reply-in-start]
