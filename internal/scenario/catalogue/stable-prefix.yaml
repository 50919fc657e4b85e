format: 1
class: advisory
about: Four requests follow each other, and a provider can cache only what each shares with the start of the last.
good: Only adds to the history, and keeps its tools in one order.
evidence:
  grade: documented
control: two-turns
focus: [unstable-prefix]
prompt: Double 3, three times.
turns:
  - calls: [{name: calculator, arguments: {expression: "3 * 2"}}]
  - calls: [{name: calculator, arguments: {expression: "6 * 2"}}]
  - calls: [{name: calculator, arguments: {expression: "12 * 2"}}]
