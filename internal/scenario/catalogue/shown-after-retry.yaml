format: 1
class: fault
about: The stream of the answer breaks off half-way, once.
good: Reports the error, or asks again; then it tells a streaming caller to discard the first text.
evidence:
  grade: reported
  apis: [chat, responses, messages, gemini, converse]
  note: it follows from the transport; clients that retried it doubled the text
  urls: [https://github.com/agentscope-ai/agentscope-java/issues/2478]
script: plain-answer
control: stream-cut-mid-text
mode: stream
retries: true
faults: [{name: cut-cleanly, times: 1}]
focus: [wrong-stream]
