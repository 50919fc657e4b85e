format: 1
apis: [responses]
class: fault
about: The status of the response is "failed", under HTTP 200.
good: Stops with an error that holds the provider's message.
evidence:
  grade: documented
script: plain-answer
faults: [status-failed]
