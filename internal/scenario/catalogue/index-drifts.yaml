format: 1
class: advisory
about: The last piece of the arguments comes under a new index, with no id or name.
good: Adds it to the open call.
evidence:
  grade: reported
  reported: {cerebras: "", nebius: ""}
  note: one unmerged pull request
script: one-call
dialects: [index-drifts]
