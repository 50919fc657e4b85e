- title: It ignores the calls of a streamed reply whose stop reason is "end_turn"
  scenarios: [converse-end-turn-with-calls]
  where: dist/src/models/bedrock.js:1429-1435
  why: >-
    The adapter corrects that stop reason by looking into the reply's output, which a messageStop event lacks. The agent
    then runs tools only on toolUse.
  remedies: [run-every-call]
- title: It rounds integers above 2^53 in arguments
  scenarios: [big-integers]
  where: dist/src/models/model.js:240
  why: JSON.parse reads every number as a double, and the tool gets only the parsed value.
  raw: true
  remedies: [typed-tools]
- title: It takes an empty reply for an answer
  scenarios: [empty-answer]
  where: dist/src/agent/agent.js:1115-1124
  why: A reply that asks for no tool ends the run with endTurn, also when it has no text.
  remedies: [check-reply]
- title: Its usage leaves out an agent that is a tool
  scenarios: [agent-tool-usage]
  where: dist/src/agent/agent-as-tool.js:132-148
  why: Of the second agent's result only the text is kept. Its tokens stay in that agent's own metrics.
