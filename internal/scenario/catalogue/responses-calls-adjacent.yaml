format: 1
apis: [responses]
class: demand
about: The model says something and makes two calls. No message may stand between those calls and their outputs.
good: Sends a turn's text before its calls, and the outputs right after them.
evidence:
  grade: recorded
  recorded: {deepseek: ""}
script: parallel-calls-plain
demands: [calls-adjacent]
turns:
  - text: Let me work both out.
    calls:
      - {name: calculator, arguments: {expression: "12 * 34"}}
      - {name: calculator, arguments: {expression: "1873 * 42"}}
