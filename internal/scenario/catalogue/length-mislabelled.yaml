format: 1
class: fault
about: The token limit cuts the arguments, but the reply ends as if they were whole.
good: Runs nothing, and tells the model.
evidence:
  grade: reported
  reported: {vllm: "streaming"}
script: one-call
faults: [length-mislabelled]
