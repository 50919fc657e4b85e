format: 1
class: fault
about: The request that carries a result gets a 500.
good: Stops with an error that holds the provider's message, and does not start again.
evidence:
  grade: documented
  apis: [chat, responses, messages, gemini, converse]
  note: it follows from HTTP
script: one-call
faults: [{name: http-500, turn: 2}]
