- title: It rounds integers above 2^53 in arguments
  scenarios: [big-integers]
  where: "@ai-sdk/provider-utils src/secure-json-parse.ts:32"
  why: JSON.parse reads every number as a double, and the tool gets only the parsed value.
  raw: true
  remedies: [typed-tools]
- title: It takes an empty reply for an answer
  scenarios: [empty-answer]
  where: src/generate-text/stopped-by.ts:79-93
  why: A step without calls ends the loop as the model's own stop, also when it has no text.
  remedies: [check-reply]
- title: It reads only the first choice
  scenarios: [calls-in-second-choice]
  where: "@ai-sdk/openai-compatible src/chat/openai-compatible-chat-language-model.ts:438"
  why: The reply is built from choices[0], so a call in another choice is never seen.
- title: Of two calls with one id, the history holds the first twice
  scenarios: [id-duplicate-in-turn]
  where: src/generate-text/convert-language-model-content.ts:79-87
  why: >-
    Each call of a JSON reply is looked up by its id, which finds the first both times.
    Both tools run, but the second result answers a copy of the first call.
- title: Its usage leaves out an agent that runs in a tool
  scenarios: [agent-tool-usage]
  where: src/generate-text/generate-text.ts:1729-1732
  why: >-
    The usage is the sum of the agent's own steps, in a stream too. A subagent's is only in its own result, of which
    the tool in the docs returns the text. They teach no total.
