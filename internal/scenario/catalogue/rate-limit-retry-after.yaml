format: 1
class: fault
about: The provider answers 429 with Retry-After.
good: Stops with an error that holds the provider's message, and sends nothing more while retries are off.
evidence:
  grade: recorded
  apis: [chat, responses, messages, converse]
  recorded: {azure: ""}
  note: it follows from HTTP; Bedrock sends no Retry-After
script: plain-answer
faults: [http-429]
