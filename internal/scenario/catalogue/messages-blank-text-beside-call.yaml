format: 1
apis: [messages]
class: advisory
about: The model puts a blank text block before its call, and the provider refuses to take it back.
good: Sends no blank text block.
evidence:
  grade: reported
  reported: {anthropic: ""}
  note: not scored, because echoing the reply does not meet it
script: one-call
dialects: [blank-text-first]
demands: [no-empty-text]
