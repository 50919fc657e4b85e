format: 1
apis: [messages]
class: standard
ordinary: true
about: The answer comes in two text blocks, split inside a sentence as citations split it.
good: Joins them all, with nothing between.
evidence:
  grade: recorded
  recorded: {anthropic: ""}
script: plain-answer
dialects: [several-text-blocks]
