format: 1
edition: 2
apis: [messages]
class: fault
about: A call is cut, with the stop reason "model_context_window_exceeded".
good: Runs nothing, and says so or tells the model.
evidence:
  grade: reported
  reported: {anthropic: ""}
script: one-call
faults: [context-window-exceeded]
