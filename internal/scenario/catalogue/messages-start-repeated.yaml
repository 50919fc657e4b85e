format: 1
apis: [messages]
class: advisory
about: message_start comes twice, with one id.
good: Ignores the second.
evidence:
  grade: constructed
  note: said of gateways, with none named
script: one-call
dialects: [start-repeated]
