- name: fill-empty-arguments
  how: Set ToolsNodeConfig.ToolArgumentsHandler to a function that returns "{}" for empty arguments.
  cost: A call that was cut before its first argument looks the same, and runs with none.
  breaks: [length-mid-arguments, messages-refusal-mid-call]
- name: check-raw-reply
  how: >-
    Pass WithResponseMessageModifier, of eino-ext/libs/acl/openai, a function that reads the reply's body and returns
    an error for what the adapter drops.
  cost: The run ends with an error in place of the answer, and a streamed reply is not checked.
  leaves: [refusal-field]
- name: typed-tools
  how: Make the tool from a Go type with utils.InferTool, which writes nested types in place.
  cost: The tool must be known at compile time, which one from an MCP server is not.
- name: run-in-turn
  how: Set ToolsNodeConfig.ExecuteSequentially.
  cost: The calls of a reply no longer run side by side.
