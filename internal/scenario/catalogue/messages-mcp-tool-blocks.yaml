format: 1
apis: [messages]
class: advisory
about: The provider calls a remote MCP tool that has the name of a local one.
good: Runs the call once, and never the provider's tool.
evidence:
  grade: constructed
  note: such blocks are recorded, but not with the name of a local tool
script: one-call
dialects: [mcp-tool-blocks]
