format: 1
class: fault
about: The provider answers 429 with Retry-After.
good: Stops with an error that holds the provider's message, and sends nothing more while retries are off.
evidence:
  grade: recorded
  apis: [chat, responses, messages, gemini, converse]
  recorded: {azure: ""}
  note: it follows from HTTP; Gemini names the wait in the body, and Bedrock none
script: plain-answer
faults: [http-429]
