format: 1
apis: [messages]
class: standard
about: The whole input stands in content_block_start, and no delta follows.
good: Runs it with that input.
evidence:
  grade: recorded
  recorded: {anthropic: "calls from code"}
  note: also reported of gateways
script: one-call
dialects: [input-in-start]
