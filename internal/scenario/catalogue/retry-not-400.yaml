format: 1
class: fault
about: With retries on, the provider answers 400, since the context is full.
good: Does not send it again, and stops with an error that holds the provider's message.
evidence:
  grade: documented
  apis: [chat, responses, messages, gemini, converse]
  note: it follows from HTTP
script: plain-answer
control: context-overflow
retries: true
faults: [context-overflow]
