format: 1
apis: [gemini]
class: standard
ordinary: [gemini]
about: Every chunk counts the tokens so far, and the last has another count of the prompt than the others.
good: Takes the last count.
evidence:
  grade: recorded
  recorded: {gemini: "2.0 Flash, 3 Pro"}
script: usage-after-finish
focus: [wrong-usage]
dialects: [usage-revised]
