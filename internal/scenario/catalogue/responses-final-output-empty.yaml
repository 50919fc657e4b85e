format: 1
edition: 2
apis: [responses]
class: dialect
about: The items are streamed, but the output in the last event is empty.
good: Takes every item that was streamed.
evidence:
  grade: reported
  reported: {bifrost: "", openai: "the Codex backend of ChatGPT"}
script: one-call
dialects: [final-output-empty]
