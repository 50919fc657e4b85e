- title: It rounds integers above 2^53 in arguments
  scenarios: [big-integers]
  where: "@ai-sdk/provider-utils src/secure-json-parse.ts:31"
  why: JSON.parse reads every number as a double, and the tool gets only the parsed value.
  avoid: With Zod's z.number().int() as the schema, it refuses such an integer and tells the model.
- title: It takes an empty reply for an answer
  scenarios: [empty-answer, responses-empty-after-result]
  where: src/generate-text/generate-text.ts:1007-1022
  why: A step without calls ends the loop as the model's own stop, also when it has no text.
  avoid: A middleware in wrapLanguageModel can throw on a reply that has neither text nor calls.
- title: It joins commentary to the final answer
  scenarios: [responses-commentary-phase]
  where: src/generate-text/step-result.ts:372-377
  why: A step's text is all its text parts, joined. The phase is kept only in each part's providerMetadata.
  avoid: Take the answer from result.content, without the parts whose phase is commentary.
