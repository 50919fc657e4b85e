format: 1
apis: [responses]
class: dialect
about: No deltas carry the arguments, which come only when the call is done.
good: Reads the arguments from the finished item.
evidence:
  grade: recorded
  recorded: {lmstudio: "2026-01"}
  reported: {openai: "Codex Spark"}
script: one-call
dialects: [arguments-only-in-done]
