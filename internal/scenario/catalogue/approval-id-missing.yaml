format: 1
class: dialect
about: Two calls that need approval have no ids. The first is approved and the second refused.
good: Takes each decision for its own call.
evidence:
  grade: recorded
  recorded: {huggingface: "2025-08"}
  note: the missing ids were recorded, but not with an approval
script: approval-mixed
control: id-missing
dialects: [id-missing]
