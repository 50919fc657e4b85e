format: 1
apis: [messages]
class: fault
about: The request that carries a result gets a 529 once.
good: Asks again or reports the error, and runs each tool once.
evidence:
  grade: documented
  note: the providers' own SDKs retry it by default
script: one-call
control: messages-overloaded
retries: true
faults: [{name: http-529, turn: 2, times: 1}]
