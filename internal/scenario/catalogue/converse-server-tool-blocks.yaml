format: 1
apis: [converse]
class: advisory
about: The provider runs code itself. That shows as a toolUse of the type server_tool_use and its toolResult, before a real call.
good: Runs the call once, and never the provider's tool.
evidence:
  grade: recorded
  recorded: {bedrock: "Nova"}
  note: not scored, because Bedrock runs only a system tool that the request declares, and these declare none
script: one-call
dialects: [server-tool-blocks]
demands: [every-call-answered]
