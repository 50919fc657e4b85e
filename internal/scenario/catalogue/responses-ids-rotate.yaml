format: 1
apis: [responses]
class: dialect
about: The response and its items have a new id in every event. Only output_index holds.
good: Routes events by their index. Returns the text once.
evidence:
  grade: recorded
  recorded: {copilot: "2026-08"}
script: text-before-call
dialects: [ids-rotate]
