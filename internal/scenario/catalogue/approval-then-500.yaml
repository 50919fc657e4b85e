format: 1
class: fault
about: The request just after an approval gets a 500.
good: Reports the error, and has run the call once.
evidence:
  grade: documented
  apis: [chat, responses, messages, gemini, converse]
  note: it follows from HTTP
script: approval-approved
control: http-500-after-tool
faults: [{name: http-500, turn: 2}]
