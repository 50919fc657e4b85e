format: 1
class: fault
about: The token limit cuts the arguments, and the reply says so.
good: Runs nothing, and says so or tells the model.
evidence:
  grade: documented
script: one-call
faults: [length]
