format: 1
apis: [converse]
class: dialect
about: Reasoning comes after the answer.
good: Returns the text, though it is not the last block.
evidence:
  grade: recorded
  recorded: {bedrock: "DeepSeek"}
script: plain-answer
dialects: [thinking-last]
