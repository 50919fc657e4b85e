format: 1
class: standard
ordinary: true
about: A second prompt follows an answer that took a call.
good: Sends the earlier conversation once, with each call beside its result.
evidence:
  grade: documented
control: one-call
demands: [every-call-answered]
prompt: What is 12 * 34?
turns:
  - calls: [{name: calculator, arguments: {expression: "12 * 34"}}]
then:
  - prompt: Now add 5 to that.
    turns:
      - calls: [{name: calculator, arguments: {expression: "408 + 5"}}]
