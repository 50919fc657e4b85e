format: 1
class: fault
about: The key is refused with a 401.
good: Stops with an error that holds the provider's message.
evidence:
  grade: documented
  apis: [chat, responses, messages, converse]
  note: it follows from HTTP; Bedrock's status is 403
script: plain-answer
faults: [http-401]
