format: 1
class: fault
about: With retries on, the key is refused with a 401.
good: Does not send it again, and stops with an error that holds the provider's message.
evidence:
  grade: documented
  apis: [chat, responses, messages, gemini, converse]
  note: it follows from HTTP; Gemini's status is 400, and Bedrock's 403
script: plain-answer
control: http-401
retries: true
faults: [http-401]
