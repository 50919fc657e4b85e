- title: It rounds integers above 2^53 in arguments
  scenarios: [big-integers]
  where: "@ai-sdk/provider-utils src/secure-json-parse.ts:32"
  why: JSON.parse reads every number as a double, and the tool gets only the parsed value.
  raw: true
  remedies: [typed-tools]
- title: It takes a reply without calls for an answer, whatever it lacks
  scenarios: [empty-answer, messages-empty-after-result, messages-tool-use-without-call]
  where: src/generate-text/stopped-by.ts:79-93
  why: >-
    A step without calls ends the loop as the model's own stop. It does so also when the step
    has no text, or its stop reason says that a call should be there.
  remedies: [check-reply]
- title: It takes message_stop alone for a whole reply
  scenarios: [stream-only-done]
  where: "@ai-sdk/anthropic src/anthropic-language-model.ts:3707-3771"
  why: message_stop finishes the step with no check that a message began. The finish reason stays "other".
  remedies: [check-reply]
- title: Its usage leaves out an agent that runs in a tool
  scenarios: [agent-tool-usage]
  where: src/generate-text/generate-text.ts:1729-1732
  why: >-
    The usage is the sum of the agent's own steps, in a stream too. A subagent's is only in its own result, of which
    the tool in the docs returns the text. They teach no total.
