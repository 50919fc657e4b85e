format: 1
apis: [converse]
class: standard
about: The answer cites a document. In JSON, all its text then stands inside citationsContent.
good: Returns that text.
evidence:
  grade: recorded
  recorded: {bedrock: ""}
  note: the request holds no document, since all paths share one prompt
script: plain-answer
dialects: [cited-text]
