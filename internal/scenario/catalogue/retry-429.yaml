format: 1
class: fault
about: The first request gets a 429 once, with Retry-After and a shorter Retry-After-Ms.
good: Asks again or reports the error, and runs each tool once.
evidence:
  grade: recorded
  apis: [chat, responses, messages, gemini, converse]
  recorded: {azure: ""}
  note: it follows from HTTP; Gemini names the wait in the body, and Bedrock none
script: one-call
control: rate-limit-retry-after
retries: true
faults: [{name: http-429, times: 1}]
