format: 1
apis: [converse]
class: dialect
about: Some deltas in a text are empty.
good: Runs the call, and returns the whole answer.
evidence:
  grade: recorded
  recorded: {bedrock: "Nova"}
script: text-before-call
dialects: [empty-text-deltas]
