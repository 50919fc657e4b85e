format: 1
class: standard
ordinary: true
about: A second prompt follows an answer in which a tool failed.
good: Sends the earlier conversation once, with each call beside its result.
evidence:
  grade: documented
control: follow-up
demands: [every-call-answered]
prompt: What is 1 / 0?
turns:
  - calls: [{name: calculator, arguments: {expression: "1 / 0"}}]
answer: That has no value.
then:
  - prompt: Then divide by 4 instead.
    turns:
      - calls: [{name: calculator, arguments: {expression: "1 / 4"}}]
