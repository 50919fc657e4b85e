format: 1
class: fault
about: After some text, an event holds an error and the stream ends.
good: Stops with an error that holds the provider's message.
evidence:
  grade: recorded
  recorded: {dashscope: "", openrouter: "2026-05"}
  reported: {llamacpp: ""}
script: plain-answer
faults: [error-in-stream]
tries: 3
