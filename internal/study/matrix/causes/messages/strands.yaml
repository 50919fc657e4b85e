- title: A block that starts before the last has stopped wipes it out
  scenarios: [messages-blocks-overlap, messages-index-reused]
  where: dist/src/models/model.js:199-209
  why: >-
    It holds one block at a time and clears it at each start. The adapter passes on no index,
    so of calls that overlap only the last is left, and open text is lost.
  avoid: Hooks can count the calls that start, and throw if the reply holds fewer.
- title: It ignores the calls of a reply whose stop reason is "end_turn"
  scenarios: [messages-end-turn-with-calls]
  where: dist/src/agent/agent.js:1100
  why: Tools run only on the stop reason toolUse, whatever the reply holds.
  avoid: Use VercelModel, or a middleware on InvokeModelStage that sets the stop reason to toolUse.
- title: It drops content that comes in message_start
  scenarios: [messages-reply-in-start]
  where: dist/src/models/anthropic.js:167-176
  why: Only the role and the usage are read from that event, so its calls and its stop reason are lost.
  avoid: VercelModel, with the AI SDK's provider for this API, passes.
- title: Thinking inside a text block wipes out the text
  scenarios: [messages-delta-in-wrong-block]
  where: dist/src/models/model.js:247-267
  why: A block becomes one kind when it stops. If it holds any reasoning, its text is dropped.
  avoid: An AfterModelCallEvent hook can throw on a reply that has neither text nor calls.
- title: It rounds integers above 2^53 in arguments
  scenarios: [big-integers]
  where: dist/src/models/model.js:240
  why: JSON.parse reads every number as a double, and the tool gets only the parsed value.
  avoid: With Zod's z.number().int() as the schema, it refuses such an integer and tells the model.
- title: It takes an empty reply for an answer
  scenarios: [empty-answer, messages-empty-after-result]
  where: dist/src/agent/agent.js:1115-1124
  why: A reply that asks for no tool ends the run with endTurn, also when it has no content.
  avoid: An AfterModelCallEvent hook can throw on a reply that has neither text nor calls.
- title: Cancelling does not end a request that has stalled
  scenarios: [stall, stall-mid-reply, cancel-in-reply]
  where: dist/src/models/anthropic.js:158-160
  why: The adapter does not hand the cancel signal to Anthropic's client, so the run waits for the next event.
  avoid: A timeout in clientConfig ends a wait for the reply's start, but not one in its middle.
