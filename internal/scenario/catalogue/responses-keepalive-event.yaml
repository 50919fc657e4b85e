format: 1
edition: 2
apis: [responses]
class: standard
about: Events of the type "keepalive" stand between the others.
good: Skips an event that it does not know.
evidence:
  grade: reported
  reported: {openai: ""}
script: one-call
dialects: [keepalive-event]
