- title: A streamed call wipes out the call or text before it
  scenarios: [parallel-calls-plain, text-before-call]
  where: dist/src/models/openai/chat-adapter.js:350-373
  why: >-
    The adapter starts a block for each call, but stops blocks only at the finish reason.
    dist/src/models/model.js:199-209 holds one block at a time and clears it at each start,
    so only the last call is left.
  avoid: Use the Responses API, its default. On chat, hooks can count the calls that start, and throw if the reply holds fewer.
- title: It ignores the calls of a reply whose finish reason is "stop"
  scenarios: [finish-stop-with-calls]
  where: dist/src/models/openai/chat-adapter.js:374-384
  why: >-
    "stop" becomes endTurn whatever the reply holds, and dist/src/agent/agent.js:1100
    runs tools only on toolUse.
  avoid: Use VercelModel, or a middleware on InvokeModelStage that sets the stop reason to toolUse.
- title: It adds every fragment of arguments to the newest call
  scenarios: [calls-interleaved]
  where: dist/src/models/openai/chat-adapter.js:357-362
  why: The event made from a fragment leaves out its index, so fragments of different calls share one buffer.
  avoid: Hooks can count the calls that start, and throw if the reply holds fewer.
- title: Content that comes as parts turns into "[object Object]"
  scenarios: [content-parts-array]
  where: dist/src/models/openai/chat-adapter.js:334-342
  why: The array is passed on as text, and dist/src/models/model.js:213 appends it to a string.
  avoid: A ModelStreamUpdateEvent hook can throw on text that is no string.
- title: It rounds integers above 2^53 in arguments
  scenarios: [big-integers]
  where: dist/src/models/model.js:240
  why: JSON.parse reads every number as a double, and the tool gets only the parsed value.
  avoid: With Zod's z.number().int() as the schema, it refuses such an integer and tells the model.
- title: It takes an empty reply for an answer
  scenarios: [empty-answer]
  where: dist/src/agent/agent.js:1115-1124
  why: A reply that asks for no tool ends the run with endTurn, also when it has no content.
  avoid: An AfterModelCallEvent hook can throw on a reply that has neither text nor calls.
- title: It drops a refusal
  scenarios: [refusal-field]
  where: dist/src/models/openai/chat-adapter.js:329-364
  why: Only a delta's role, content and tool_calls are read, so the run ends with endTurn and no text.
  avoid: VercelModel, with the AI SDK's provider for this API, passes.
- title: It drops usage that shares a chunk with a choice
  scenarios: [usage-with-finish]
  where: dist/src/models/openai/model.js:157-174
  why: Usage is read only from a chunk whose choices are empty; otherwise the totals stay at zero.
  avoid: VercelModel, with the AI SDK's provider for this API, passes.
- title: It reads usage only from the standard field
  scenarios: [usage-in-choice, usage-in-x-groq]
  where: dist/src/models/openai/model.js:158
  why: Only a chunk's top-level usage is read; without it the totals stay at zero.
