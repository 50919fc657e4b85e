format: 1
class: dialect
about: Blank keep-alive lines come before a JSON reply.
good: Skips them.
evidence:
  grade: recorded
  apis: [chat, responses, messages]
  recorded: {openrouter: "2026-04"}
script: plain-answer
dialects: [leading-whitespace]
