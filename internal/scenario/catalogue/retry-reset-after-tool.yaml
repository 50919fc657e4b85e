format: 1
class: fault
about: The request that carries a result loses its connection once, in the middle of the reply.
good: Asks again or reports the error; runs each tool once, and keeps no text from the failed attempt.
evidence:
  grade: reported
  apis: [chat, responses, messages, gemini, converse]
  note: clients that retried it doubled the text or kept dead calls; it follows from the transport
  urls:
    - https://github.com/agentscope-ai/agentscope-java/issues/2478
    - https://github.com/shiaho777/web-to-app/issues/748
script: one-call
control: connection-reset
answer: "I have asked the calculator for that product, and this is what it returned: {{results}}"
retries: true
faults: [{name: connection-reset, turn: 2, times: 1}]
