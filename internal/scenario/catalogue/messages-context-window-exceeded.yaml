format: 1
apis: [messages]
class: fault
about: The answer is cut, with the stop reason "model_context_window_exceeded".
good: Says so, by an error or its stop reason.
evidence:
  grade: documented
script: plain-answer
faults: [context-window-exceeded]
