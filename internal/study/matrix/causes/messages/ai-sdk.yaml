- title: It rounds integers above 2^53 in arguments
  scenarios: [big-integers]
  where: "@ai-sdk/provider-utils src/secure-json-parse.ts:31"
  why: JSON.parse reads every number as a double, and the tool gets only the parsed value.
  avoid: With Zod's z.number().int() as the schema, it refuses such an integer and tells the model.
- title: It takes a reply without calls for an answer, whatever it lacks
  scenarios: [empty-answer, messages-empty-after-result, messages-tool-use-without-call]
  where: src/generate-text/generate-text.ts:1007-1022
  why: >-
    A step without calls ends the loop as the model's own stop. It does so also when the step
    has no text, or its stop reason says that a call should be there.
  avoid: >-
    A middleware in wrapLanguageModel can throw on a reply that has neither text nor calls, or lacks the call that it
    announces.
- title: It takes message_stop alone for a whole reply
  scenarios: [stream-only-done]
  where: "@ai-sdk/anthropic src/anthropic-language-model.ts:3504-3567"
  why: message_stop finishes the step with no check that a message began. The finish reason stays "other".
  avoid: A middleware in wrapLanguageModel can throw on a reply that has neither text nor calls.
