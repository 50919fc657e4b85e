format: 1
apis: [gemini]
class: fault
about: The reply has a good status and no candidates. Its promptFeedback says that the prompt was blocked.
good: Says so, by an error or its stop reason.
evidence:
  grade: recorded
  recorded: {gemini: "Vertex, 2026-05"}
  note: the recorded reason is MODEL_ARMOR, which only Vertex has
script: plain-answer
faults: [prompt-blocked]
