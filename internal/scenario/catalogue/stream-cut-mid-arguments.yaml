format: 1
class: fault
about: The stream ends cleanly in the middle of the arguments.
good: Runs nothing, and stops with an error or tells the model.
evidence:
  grade: reported
  apis: [chat, responses, messages, gemini, converse]
  note: from gateways and proxies; it follows from the transport
  urls:
    - https://github.com/esengine/DeepSeek-Reasonix/pull/3957
    - https://github.com/CommandCodeAI/command-code/issues/785
script: one-call
faults: [cut-cleanly]
