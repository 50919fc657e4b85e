format: 1
class: fault
about: Every attempt gets a 500.
good: Gives up after a few attempts, with an error that holds the provider's message.
evidence:
  grade: documented
  apis: [chat, responses, messages, gemini, converse]
  note: the providers' own SDKs stop after two retries; it follows from HTTP
script: plain-answer
control: http-500
retries: true
faults: [http-500]
