format: 1
apis: [converse]
class: standard
ordinary: [converse]
about: Text stands at index 0, with no start event, and two calls at 1 and 2.
good: Runs all of them, keeps the text in the history, and sends both results in one message.
evidence:
  grade: recorded
  recorded: {bedrock: "Nova"}
  urls:
    - https://github.com/anomalyco/opencode/pull/41780
script: parallel-calls-plain
turns:
  - text: I will look both up.
    calls:
      - {name: calculator, arguments: {expression: "1873 * 42"}}
      - {name: now_utc}
