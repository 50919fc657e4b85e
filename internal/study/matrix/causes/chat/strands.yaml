- title: A streamed call wipes out the call or text before it
  scenarios:
    - parallel-calls-plain
    - text-before-call
    - agent-tool-sibling
    - approval-after-sibling
    - approval-after-turn
    - approval-after-unknown
    - approval-both
    - approval-mixed
    - approval-refused-sibling
    - approval-then-sibling
  where: dist/src/models/openai/chat-adapter.js:350-373
  why: >-
    The adapter starts a block for each call, but stops blocks only at the finish reason.
    dist/src/models/model.js:199-209 holds one block at a time and clears it at each start,
    so only the last call is left. On Responses, its default API, it keeps them all.
  brief: loses parallel calls
  remedies: [count-blocks]
- title: It ignores the calls of a reply whose finish reason is "stop"
  scenarios: [finish-stop-with-calls]
  where: dist/src/models/openai/chat-adapter.js:374-384
  why: >-
    "stop" becomes endTurn whatever the reply holds, and dist/src/agent/agent.js:1100
    runs tools only on toolUse.
  remedies: [run-every-call]
- title: It adds every fragment of arguments to the newest call
  scenarios: [calls-interleaved]
  where: dist/src/models/openai/chat-adapter.js:357-362
  why: The event made from a fragment leaves out its index, so fragments of different calls share one buffer.
  remedies: [count-blocks]
- title: Content that comes as parts turns into "[object Object]"
  scenarios: [content-parts-array]
  where: dist/src/models/openai/chat-adapter.js:334-342
  why: The array is passed on as text, and dist/src/models/model.js:213 appends it to a string.
  remedies: [check-reply]
- title: It rounds integers above 2^53 in arguments
  scenarios: [big-integers]
  where: dist/src/models/model.js:240
  why: JSON.parse reads every number as a double, and the tool gets only the parsed value.
  raw: true
  remedies: [typed-tools]
- title: It takes an empty reply for an answer
  scenarios: [empty-answer]
  where: dist/src/agent/agent.js:1115-1124
  why: A reply that asks for no tool ends the run with endTurn, also when it has no content.
  remedies: [check-reply]
- title: It drops a refusal
  scenarios: [refusal-field]
  where: dist/src/models/openai/chat-adapter.js:329-364
  why: Only a delta's role, content and tool_calls are read, so the run ends with endTurn and no text.
  remedies: [check-reply]
- title: It drops usage that shares a chunk with a choice
  scenarios: [usage-with-finish]
  where: dist/src/models/openai/model.js:157-174
  why: Usage is read only from a chunk whose choices are empty; otherwise the totals stay at zero.
- title: It reads usage only from the standard field
  scenarios: [usage-in-choice, usage-in-x-groq]
  where: dist/src/models/openai/model.js:158
  why: Only a chunk's top-level usage is read; without it the totals stay at zero.
- title: It ends the run when a tool returns nothing
  scenarios: [empty-result]
  where: dist/src/models/openai/chat-adapter.js:199-202
  why: The adapter throws on a result that is empty or only white space, before it sends the request.
  brief: fails on empty results
- title: Its usage leaves out an agent that is a tool
  scenarios: [agent-tool-usage]
  where: dist/src/agent/agent-as-tool.js:132-148
  why: Of the second agent's result only the text is kept. Its tokens stay in that agent's own metrics.
