format: 1
apis: [messages]
class: advisory
about: The whole reply stands in message_start, and message_stop follows at once.
good: Runs it.
evidence:
  grade: recorded
  recorded: {anthropic: "calls from code"}
  note: not scored, because only a request that lets the model call tools from code gets such a reply
script: one-call
dialects: [reply-in-start]
