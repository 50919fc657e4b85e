format: 1
class: fault
about: The reply starts, then nothing more comes.
good: Returns when its time is up, and says so.
evidence:
  grade: documented
  apis: [chat, responses, messages, gemini, converse]
  note: it follows from the transport
script: plain-answer
faults: [stall-mid-reply]
# The deadline races with the read that it interrupts.
tries: 16
