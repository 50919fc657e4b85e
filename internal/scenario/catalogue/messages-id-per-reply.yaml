format: 1
edition: 2
apis: [messages]
class: dialect
about: Each reply numbers its calls from 0, so ids repeat across turns.
good: Scopes an id to its reply.
evidence:
  grade: reported
  reported: {kimi: "K3 on vLLM"}
script: two-turns
dialects: [id-per-reply]
