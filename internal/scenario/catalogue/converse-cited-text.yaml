format: 1
apis: [converse]
class: advisory
about: The answer cites a document. In JSON, all its text then stands inside citationsContent.
good: Returns that text.
evidence:
  grade: recorded
  recorded: {bedrock: ""}
  note: not scored, because Bedrock cites only a document in the request, and these hold none
script: plain-answer
dialects: [cited-text]
