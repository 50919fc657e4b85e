- title: It rounds integers above 2^53 in arguments
  scenarios: [big-integers]
  where: "@ai-sdk/provider-utils src/secure-json-parse.ts:32"
  why: JSON.parse reads every number as a double, and the tool gets only the parsed value.
  raw: true
  remedies: [typed-tools]
- title: It takes a reply without calls for an answer, whatever it lacks
  scenarios: [empty-answer, converse-tool-use-without-call]
  where: src/generate-text/stopped-by.ts:79-93
  why: >-
    A step without calls ends the loop as the model's own stop. It does so also when the step
    has no text, or its stop reason says that a call should be there.
  remedies: [check-reply]
- title: It takes a tool that the provider ran for a call of its own
  scenarios: [converse-server-tool-blocks]
  where: "@ai-sdk/amazon-bedrock src/amazon-bedrock-chat-language-model.ts:881-902"
  why: >-
    Every toolUse block becomes a call, whatever its type, and the toolResult beside it is dropped. So the model is told
    that the tool does not exist. The stream does the same at line 1372.
- title: Its usage leaves out an agent that runs in a tool
  scenarios: [agent-tool-usage]
  where: src/generate-text/generate-text.ts:1729-1732
  why: >-
    The usage is the sum of the agent's own steps, in a stream too. A subagent's is only in its own result, of which
    the tool in the docs returns the text. They teach no total.
