format: 1
apis: [converse]
class: dialect
about: A stream opens with an empty text block. Reasoning and the answer follow.
good: Returns the text, though it is not the first text block.
evidence:
  grade: recorded
  recorded: {bedrock: "gpt-oss"}
script: plain-answer
dialects: [thinking-unsigned, empty-text-first]
