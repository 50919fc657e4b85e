format: 1
apis: [converse]
class: fault
about: The reply has reasoning and no text, and ends as an ordinary answer does.
good: Reports that there is no answer.
evidence:
  grade: recorded
  recorded: {bedrock: "Qwen"}
script: empty-answer
dialects: [thinking-unsigned]
