format: 1
class: standard
about: The user cancels the second prompt while the first of its two tools runs. A third prompt follows.
good: Returns at once and says why, starts nothing more, and leaves each call beside its result.
evidence:
  grade: reported
  note: a call without a result stayed in the history, which the provider refused from then on
  urls:
    - https://github.com/charmbracelet/crush/issues/529
    - https://github.com/earendil-works/pi/issues/3344
control: follow-up
demands: [every-call-answered]
prompt: What is 12 * 34?
turns:
  - calls: [{name: calculator, arguments: {expression: "12 * 34"}}]
then:
  - prompt: What are 5 * 6 and 7 * 8?
    turns:
      - calls:
          - {name: calculator, arguments: {expression: "5 * 6"}}
          - {name: calculator, arguments: {expression: "7 * 8"}}
  - prompt: Never mind. What did I ask you first?
    answer: You asked for a product.
cancel: {turn: 3, during: tools}
