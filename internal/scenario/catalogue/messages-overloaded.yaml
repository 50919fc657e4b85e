format: 1
apis: [messages]
class: fault
about: The status is 529, with an overloaded_error.
good: Stops with an error that holds the provider's message.
evidence:
  grade: documented
script: plain-answer
faults: [http-529]
