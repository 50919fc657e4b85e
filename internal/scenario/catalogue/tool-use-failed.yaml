format: 1
class: fault
about: "The server rejects the model's own call: a 400, or an error event."
good: Stops with an error that holds the provider's message, or tells the model of it.
evidence:
  grade: recorded
  apis: [chat, converse]
  recorded: {groq: "2026-02"}
  reported: {bedrock: Nova}
  note: Bedrock's status is 424
  urls:
    - https://github.com/strands-agents/harness-sdk/issues/649
script: one-call
faults: [tool-use-failed]
tries: 3
