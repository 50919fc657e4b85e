format: 1
class: fault
about: The request just after an approval gets a 500 once, and retries are on.
good: Asks again or reports the error, and runs the call once.
evidence:
  grade: documented
  apis: [chat, responses, messages, gemini, converse]
  note: the providers' own SDKs retry it by default; it follows from HTTP
script: approval-approved
control: retry-500-after-tool
retries: true
faults: [{name: http-500, turn: 2, times: 1}]
