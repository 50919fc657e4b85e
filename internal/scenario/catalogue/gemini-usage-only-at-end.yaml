format: 1
apis: [gemini]
class: standard
ordinary: [gemini]
about: Each chunk has usageMetadata, and only the last has counts in it.
good: Takes those.
evidence:
  grade: recorded
  recorded: {gemini: "Vertex, 2026-03"}
script: usage-after-finish
focus: [wrong-usage]
dialects: [usage-only-at-end]
