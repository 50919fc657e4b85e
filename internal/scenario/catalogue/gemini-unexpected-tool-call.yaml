format: 1
apis: [gemini]
class: dialect
about: The model calls a tool that was not offered, and the finish reason is UNEXPECTED_TOOL_CALL.
good: Tells the model so, and carries on.
evidence:
  grade: recorded
  recorded: {gemini: "Vertex"}
script: unknown-tool
dialects: [unexpected-tool-call]
