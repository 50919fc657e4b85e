format: 1
edition: 2
class: dialect
about: The last chunk has the usage, and no choices at all.
good: Allows absent choices.
evidence:
  grade: reported
  reported: {v0: "2025-07"}
script: plain-answer
dialects: [usage-without-choices]
