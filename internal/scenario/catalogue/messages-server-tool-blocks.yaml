format: 1
apis: [messages]
class: standard
about: The provider runs a web search itself, and its server_tool_use block streams an input as a call does.
good: Runs the call once, and never the provider's tool, whose blocks it keeps together.
evidence:
  grade: recorded
  recorded: {anthropic: ""}
  note: the request declares no server tool, since all paths share one list of tools
script: one-call
dialects: [server-tool-blocks]
demands: [every-call-answered, server-blocks-paired]
