format: 1
class: fault
about: The stream ends cleanly in the middle of the text, with none of its closing events.
good: Stops with an error.
evidence:
  grade: reported
  apis: [chat, responses, messages, gemini, converse]
  note: from gateways and proxies; it follows from the transport
  urls:
    - https://github.com/earendil-works/pi/issues/8460
script: plain-answer
faults: [cut-cleanly]
