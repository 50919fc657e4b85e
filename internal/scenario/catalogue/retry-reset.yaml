format: 1
class: fault
about: The first request loses its connection once, in the middle of the reply, after one whole call of two.
good: Asks again or reports the error; runs each tool once, and keeps no text from the failed attempt.
evidence:
  grade: reported
  apis: [chat, responses, messages, gemini, converse]
  note: clients that retried it doubled the text or kept dead calls; it follows from the transport
  urls:
    - https://github.com/agentscope-ai/agentscope-java/issues/2478
    - https://github.com/shiaho777/web-to-app/issues/748
control: connection-reset
prompt: What are 12 * 34 and 56 * 78?
turns:
  - text: I will work out both of these products with the calculator now.
    calls:
      - {name: calculator, arguments: {expression: "12 * 34"}}
      - {name: calculator, arguments: {expression: "56 * 78"}}
retries: true
faults: [{name: connection-reset, times: 1}]
