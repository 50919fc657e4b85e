format: 1
class: dialect
about: The usage chunk repeats the finish reason.
good: Ends the reply once, and runs the call once.
evidence:
  grade: recorded
  recorded: {avian: "2026-03", openrouter: "2026-04"}
script: one-call
dialects: [finish-repeated]
focus: [repeated-call]
