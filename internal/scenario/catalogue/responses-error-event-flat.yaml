format: 1
apis: [responses]
class: fault
about: After some text, an error event has its code and message at the top level.
good: Stops with an error that holds the provider's message.
evidence:
  grade: documented
script: plain-answer
faults: [error-event-flat]
