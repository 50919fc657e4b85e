format: 1
class: standard
ordinary: true
about: An ordinary run with one call.
good: Sends nothing to any other address.
evidence:
  grade: documented
script: one-call
focus: [outside-request]
