format: 1
apis: [converse]
class: advisory
about: An empty text block stands before a call, and the provider refuses to take it back.
good: Sends no blank text block.
evidence:
  grade: reported
  reported: {bedrock: ""}
  note: not scored, because echoing the reply does not meet it
  urls:
    - https://github.com/aws-samples/bedrock-engineer/issues/8
script: one-call
dialects: [empty-text-first]
demands: [no-empty-text]
