format: 1
apis: [messages]
class: advisory
about: A call is cut, with the stop reason "model_context_window_exceeded".
good: Runs nothing, and says so or tells the model.
evidence:
  grade: constructed
  note: the stop reason is documented, but no report was found of it in the middle of a call
  urls:
    - https://platform.claude.com/docs/build-with-claude/handling-stop-reasons
script: one-call
faults: [context-window-exceeded]
