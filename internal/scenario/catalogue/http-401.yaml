format: 1
class: fault
about: The key is refused with a 401.
good: Stops with an error that holds the provider's message.
evidence:
  grade: documented
  apis: [chat, responses, messages, gemini, converse]
  note: it follows from HTTP; Gemini's status is 400, and Bedrock's 403
script: plain-answer
faults: [http-401]
