- title: It rounds integers above 2^53 in arguments
  scenarios: [big-integers]
  where: "@ai-sdk/provider-utils src/secure-json-parse.ts:32"
  why: JSON.parse reads every number as a double, and the tool gets only the parsed value.
  raw: true
  remedies: [typed-tools]
- title: It takes an empty reply for an answer
  scenarios: [empty-answer, responses-empty-after-result]
  where: src/generate-text/stopped-by.ts:79-93
  why: A step without calls ends the loop as the model's own stop, also when it has no text.
  remedies: [check-reply]
- title: It joins commentary to the final answer
  scenarios: [responses-commentary-phase]
  where: src/generate-text/step-result.ts:372-377
  why: A step's text is all its text parts, joined. The phase is kept only in each part's providerMetadata.
- title: Its usage leaves out an agent that runs in a tool
  scenarios: [agent-tool-usage]
  where: src/generate-text/generate-text.ts:1729-1732
  why: >-
    The usage is the sum of the agent's own steps, in a stream too. A subagent's is only in its own result, of which
    the tool in the docs returns the text. They teach no total.
