format: 1
edition: 2
apis: [messages]
class: fault
about: The stop reason is "tool_use", but the reply has only the text that led up to the call.
good: Reports that there is no answer.
evidence:
  grade: reported
  reported: {anthropic: "", xiaomi: ""}
script: text-before-call
faults: [tool-use-without-call]
