format: 1
class: fault
about: The provider answers 500.
good: Stops with an error that holds the provider's message, and sends nothing more while retries are off.
evidence:
  grade: documented
  apis: [chat, responses, messages, gemini, converse]
  note: it follows from HTTP
script: plain-answer
faults: [http-500]
