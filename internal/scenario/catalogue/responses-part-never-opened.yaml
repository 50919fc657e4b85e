format: 1
apis: [responses]
class: dialect
about: Text deltas come with no event that adds their part.
good: Opens the part at its first delta.
evidence:
  grade: reported
  reported: {litellm: "to 2026-03"}
  urls:
    - https://github.com/BerriAI/litellm/pull/24445
script: plain-answer
dialects: [part-never-opened]
