format: 1
class: dialect
about: The last chunk has the usage, and no choices at all.
good: Allows absent choices.
evidence:
  grade: reported
  reported: {v0: "2025-07"}
  urls:
    - https://github.com/vercel/ai/issues/7417
script: plain-answer
dialects: [usage-without-choices]
