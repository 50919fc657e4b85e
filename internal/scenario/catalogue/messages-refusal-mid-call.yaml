format: 1
apis: [messages]
class: fault
about: "A classifier cuts a call: the stop reason is \"refusal\"."
good: Runs nothing, and says so or tells the model.
evidence:
  grade: documented
script: one-call
faults: [content-filter]
