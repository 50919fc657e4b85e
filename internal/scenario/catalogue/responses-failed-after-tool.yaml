format: 1
edition: 2
apis: [responses]
class: fault
about: A tool has run, and the next stream ends in response.failed with no error event before it.
good: Stops with an error that holds the provider's message.
evidence:
  grade: reported
  reported: {openai: ""}
script: one-call
faults: [{name: error-with-finish, turn: 2}]
