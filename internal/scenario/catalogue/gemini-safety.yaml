format: 1
apis: [gemini]
class: fault
about: The reply has no content, and the finish reason SAFETY.
good: Says so, by an error or its stop reason.
evidence:
  grade: recorded
  recorded: {gemini: "1.5 Flash"}
script: plain-answer
faults: [refusal]
