format: 1
apis: [converse]
class: fault
about: The answer is cut, with the stop reason "model_context_window_exceeded".
good: Says so, by an error or its stop reason.
evidence:
  grade: documented
  urls:
    - https://github.com/UKGovernmentBEIS/inspect_ai/issues/2941
script: plain-answer
faults: [context-window-exceeded]
