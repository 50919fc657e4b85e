format: 1
# Gemini sends a call whole or not at all.
apis: [chat, responses, messages, converse]
class: fault
about: The token limit cuts the arguments, and the reply says so.
good: Runs nothing, and says so or tells the model.
evidence:
  grade: documented
  apis: [chat, responses, messages, converse]
  note: each API has a stop reason for it
script: one-call
faults: [length]
