format: 1
class: fault
about: With retries on, the key is refused with a 401.
good: Does not send it again, and stops with an error that holds the provider's message.
evidence:
  grade: documented
  apis: [chat, responses, messages, converse]
  note: it follows from HTTP; Bedrock's status is 403
script: plain-answer
control: http-401
retries: true
faults: [http-401]
