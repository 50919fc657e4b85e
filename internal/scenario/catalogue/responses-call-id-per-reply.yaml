format: 1
apis: [responses]
class: dialect
about: The call ids count from call_0 again in each reply.
good: Scopes an id to its own reply.
evidence:
  grade: recorded
  recorded: {bedrock: "2026-07"}
script: two-turns
dialects: [call-id-per-reply]
