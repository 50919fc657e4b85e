format: 1
class: fault
about: The request that carries a result gets a 500 twice.
good: Asks again or reports the error, and runs each tool once.
evidence:
  grade: documented
  apis: [chat, responses, messages, gemini, converse]
  note: the providers' own SDKs retry it by default; it follows from HTTP
script: one-call
control: http-500-after-tool
retries: true
faults: [{name: http-500, turn: 2, times: 2}]
