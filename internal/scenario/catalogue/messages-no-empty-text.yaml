format: 1
edition: 2
apis: [messages]
class: demand
about: A text block that is empty or blank is refused, also beside a call.
good: Sends no blank text block.
evidence:
  grade: reported
  reported: {anthropic: ""}
script: one-call
demands: [no-empty-text]
