- title: A reply counts as whole unless one event names the token limit
  scenarios: [content-filter, stream-cut-mid-text, error-field-in-stream, responses-cut-called-completed]
  where: dist/src/models/openai/responses-adapter.js:311
  why: >-
    The stop reason starts as endTurn, and lines 443-451 change it only for response.incomplete with max_output_tokens.
    A filter, the status in response.completed and a stream with no last event all leave it so.
  brief: hides a cut stream
- title: It drops a call that has no item id
  scenarios: [responses-item-id-missing]
  where: dist/src/models/openai/responses-adapter.js:420-424
  why: Calls are kept by item id. One without it is skipped, with a warning in the log, and the run ends with endTurn.
  remedies: [check-reply]
- title: It drops a refusal
  scenarios: [responses-refusal-part]
  where: dist/src/models/openai/responses-adapter.js:467-468
  why: No case reads the events of a refusal, so the run ends with endTurn and no text.
  remedies: [check-reply]
- title: It joins commentary to the final answer
  scenarios: [responses-commentary-phase]
  where: dist/src/models/openai/responses-adapter.js:359-367
  why: Text deltas go into one block whichever message they belong to, and the phase is not kept.
- title: It rounds integers above 2^53 in arguments
  scenarios: [big-integers]
  where: dist/src/models/model.js:240
  why: JSON.parse reads every number as a double, and the tool gets only the parsed value.
  raw: true
  remedies: [typed-tools]
- title: It takes an empty reply for an answer
  scenarios: [empty-answer, responses-empty-after-result]
  where: dist/src/agent/agent.js:1115-1124
  why: A reply that asks for no tool ends the run with endTurn, also when it has no content.
  remedies: [check-reply]
- title: Its usage leaves out an agent that is a tool
  scenarios: [agent-tool-usage]
  where: dist/src/agent/agent-as-tool.js:132-148
  why: Of the second agent's result only the text is kept. Its tokens stay in that agent's own metrics.
