format: 1
class: fault
about: The token limit cuts the answer, and the reply says so.
good: Says so, by an error or its stop reason.
evidence:
  grade: documented
  apis: [chat, responses, messages, gemini, converse]
  note: each API has a stop reason for it
script: plain-answer
faults: [length]
