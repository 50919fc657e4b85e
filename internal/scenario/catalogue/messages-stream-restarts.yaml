format: 1
apis: [messages]
class: advisory
about: In the middle of a call, a message_start with a new id begins the reply again.
good: "Runs the call once at most: it fails, or takes the second message alone."
evidence:
  grade: reported
  reported: {anthropic: "behind Vertex"}
  note: one report
script: one-call
faults: [stream-restarts]
