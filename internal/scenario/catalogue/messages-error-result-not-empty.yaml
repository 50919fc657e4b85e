format: 1
apis: [messages]
class: advisory
about: A result that is marked as an error must have content.
good: Sends the error to the model as text.
evidence:
  grade: reported
  reported: {anthropic: ""}
  note: quoted in several clients' source; no report was read
script: tool-fails
demands: [error-result-not-empty]
