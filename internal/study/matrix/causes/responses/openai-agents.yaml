- title: It rounds integers above 2^53 in arguments
  scenarios: [big-integers]
  where: "@openai/agents-core dist/utils/tools.mjs:42"
  why: JSON.parse reads every number as a double before the tool's execute is called.
  avoid: >-
    details.toolCall.arguments, in the third parameter of execute, keeps every digit. With Zod's z.number().int() as
    the schema, it refuses such an integer and tells the model.
- title: It keeps only what a stream's last event repeats
  scenarios: [responses-index-reused]
  where: "@openai/agents-openai dist/openaiResponsesModel.mjs:1314"
  why: The reply is built from the output in response.completed. Text that was streamed but is missing there never reaches the history.
  avoid: The raw events of the stream have the text, so a caller can notice the loss.
