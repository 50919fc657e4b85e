format: 1
class: fault
about: The first request gets a 500 twice.
good: Asks again or reports the error, and runs each tool once.
evidence:
  grade: documented
  apis: [chat, responses, messages, gemini, converse]
  note: the providers' own SDKs retry it by default; it follows from HTTP
script: one-call
control: http-500
retries: true
faults: [{name: http-500, times: 2}]
