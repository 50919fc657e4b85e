format: 1
apis: [messages]
class: standard
about: message_delta counts more input tokens than message_start did.
good: Takes the last value.
evidence:
  grade: recorded
  recorded: {anthropic: "after server tools"}
script: usage-after-finish
focus: [wrong-usage]
dialects: [usage-grows]
