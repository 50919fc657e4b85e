format: 1
class: standard
about: One reply holds two calls that differ only in their ids.
good: Runs and answers both.
evidence:
  grade: documented
control: parallel-calls-plain
prompt: Work out 12 * 34 twice.
turns:
  - calls:
      - {name: calculator, arguments: {expression: "12 * 34"}}
      - {name: calculator, arguments: {expression: "12 * 34"}}
focus: [lost-call]
