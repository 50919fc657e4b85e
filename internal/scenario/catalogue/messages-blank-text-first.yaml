format: 1
apis: [messages]
class: standard
ordinary: true
about: A text block of nothing but line ends stands before the answer.
good: Joins them all.
evidence:
  grade: recorded
  recorded: {anthropic: ""}
script: plain-answer
dialects: [blank-text-first]
