format: 1
class: fault
about: The first request gets no reply once, until the connection is dropped.
good: Asks again or reports the error, and runs each tool once.
evidence:
  grade: documented
  apis: [chat, responses, messages, gemini, converse]
  note: the providers' own SDKs retry it by default; it follows from the transport
script: one-call
retries: true
faults: [{name: stall, times: 1}]
