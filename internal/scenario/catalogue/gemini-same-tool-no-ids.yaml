format: 1
apis: [gemini]
class: standard
ordinary: [gemini]
about: Calls have no ids. One tool is called twice in a reply, and again in the next, each time with another result.
good: Runs all three, and sends the results in the order of their calls.
evidence:
  grade: recorded
  recorded: {gemini: "2.x, and most of 3.x"}
  urls:
    - https://github.com/cloudwego/eino-ext/pull/652
control: parallel-calls-plain
prompt: Work out 12 * 34 and 56 + 78, and then add the two.
turns:
  - calls:
      - {name: calculator, arguments: {expression: "12 * 34"}}
      - {name: calculator, arguments: {expression: "56 + 78"}}
  - calls:
      - {name: calculator, arguments: {expression: "408 + 134"}}
