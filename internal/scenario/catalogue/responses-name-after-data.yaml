format: 1
apis: [responses]
class: dialect
about: The name of each event stands after its data.
good: Reads an event only at the blank line that ends it.
evidence:
  grade: recorded
  recorded: {bedrock: "2026-07"}
script: one-call
dialects: [name-after-data]
