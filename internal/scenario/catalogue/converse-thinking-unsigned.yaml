format: 1
apis: [converse]
class: dialect
about: Reasoning has no signature, and a call's id has the form functions.NAME:NUMBER.
good: Runs the call, and keeps the reasoning out of the answer.
evidence:
  grade: recorded
  recorded: {bedrock: "Kimi"}
script: one-call
dialects: [thinking-unsigned, id-with-punctuation]
demands: [id-pattern]
