format: 1
apis: [responses]
class: advisory
about: A call takes the index of a message that never closes and is not in the last event.
good: Runs the tool, and keeps the text in the history.
evidence:
  grade: reported
  reported: {ollama: ""}
  note: not scored, because the stream and its last event disagree on whether there was a message
script: text-before-call
dialects: [index-reused]
