format: 1
class: fault
about: The provider takes the request and sends nothing.
good: Returns when its time is up, and says so.
evidence:
  grade: documented
  apis: [chat, responses, messages, gemini, converse]
  note: it follows from the transport
script: plain-answer
faults: [stall]
