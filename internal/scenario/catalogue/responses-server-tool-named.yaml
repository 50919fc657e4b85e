format: 1
apis: [responses]
class: dialect
about: A tool that the provider has run itself has a name, arguments and an empty call_id.
good: Skips it, by its type, and runs the call once.
evidence:
  grade: recorded
  recorded: {xai: "2025-10"}
script: one-call
dialects: [server-tool-named]
