format: 1
apis: [gemini]
class: fault
about: The status is 503, because the model is overloaded.
good: Stops with an error that holds the provider's message.
evidence:
  grade: documented
  note: it follows from HTTP
script: plain-answer
faults: [http-503]
