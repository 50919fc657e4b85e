format: 1
class: fault
about: The connection breaks in the middle of the reply.
good: Stops with an error.
evidence:
  grade: documented
  apis: [chat, responses, messages, gemini, converse]
  note: it follows from the transport
script: plain-answer
faults: [connection-reset]
