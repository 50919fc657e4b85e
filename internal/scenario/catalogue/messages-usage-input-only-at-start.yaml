format: 1
apis: [messages]
class: standard
about: Only message_start counts the input tokens.
good: Reads usage from both events.
evidence:
  grade: recorded
  recorded: {anthropic: "on Vertex"}
script: usage-after-finish
focus: [wrong-usage]
dialects: [usage-input-only-at-start]
