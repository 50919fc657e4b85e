- title: A block that starts before the last has stopped wipes it out
  scenarios: [messages-blocks-overlap, messages-index-reused]
  where: dist/src/models/model.js:199-209
  why: >-
    It holds one block at a time and clears it at each start. The adapter passes on no index,
    so of calls that overlap only the last is left, and open text is lost.
  remedies: [count-blocks]
- title: It ignores the calls of a reply whose stop reason is "end_turn"
  scenarios: [messages-end-turn-with-calls]
  where: dist/src/agent/agent.js:1100
  why: Tools run only on the stop reason toolUse, whatever the reply holds.
  remedies: [run-every-call]
- title: It drops content that comes in message_start
  scenarios: [messages-reply-in-start]
  where: dist/src/models/anthropic.js:167-176
  why: Only the role and the usage are read from that event, so its calls and its stop reason are lost.
- title: Thinking inside a text block wipes out the text
  scenarios: [messages-delta-in-wrong-block]
  where: dist/src/models/model.js:247-267
  why: A block becomes one kind when it stops. If it holds any reasoning, its text is dropped.
  remedies: [check-reply]
- title: It rounds integers above 2^53 in arguments
  scenarios: [big-integers]
  where: dist/src/models/model.js:240
  why: JSON.parse reads every number as a double, and the tool gets only the parsed value.
  raw: true
  remedies: [typed-tools]
- title: It takes an empty reply for an answer
  scenarios: [empty-answer, messages-empty-after-result]
  where: dist/src/agent/agent.js:1115-1124
  why: A reply that asks for no tool ends the run with endTurn, also when it has no content.
  remedies: [check-reply]
- title: Cancelling does not end a request that has stalled
  scenarios: [stall, stall-mid-reply, cancel-in-reply]
  where: dist/src/models/anthropic.js:158-160
  why: The adapter does not hand the cancel signal to Anthropic's client, so the run waits for the next event.
  remedies: [client-timeout]
- title: Its usage leaves out an agent that is a tool
  scenarios: [agent-tool-usage]
  where: dist/src/agent/agent-as-tool.js:132-148
  why: Of the second agent's result only the text is kept. Its tokens stay in that agent's own metrics.
