format: 1
apis: [responses]
class: standard
about: Each reply begins with a web search that the provider has run itself.
good: Skips the search, and runs the call once.
evidence:
  grade: recorded
  recorded: {openai: "2026-01"}
script: one-call
dialects: [server-tool-items]
