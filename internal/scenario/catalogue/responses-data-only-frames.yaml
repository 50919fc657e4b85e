format: 1
apis: [responses]
class: dialect
about: No event has a name, comments stand between them, and [DONE] follows the last.
good: Reads an event by the type in its data.
evidence:
  grade: recorded
  recorded: {openrouter: "2025-11"}
script: one-call
dialects: [data-only-frames, sse-comments]
