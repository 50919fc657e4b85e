format: 1
class: standard
about: The second prompt reaches the limit of model calls. A third prompt follows.
good: Sends the earlier conversation once, with the tools that ran and each call beside its result.
evidence:
  grade: reported
  note: a limit that fell between a call and its result left a history which the provider refused
  urls:
    - https://github.com/keurcien/auxilia/pull/97
control: follow-up
demands: [every-call-answered]
prompt: What is 12 * 34?
turns:
  - calls: [{name: calculator, arguments: {expression: "12 * 34"}}]
then:
  - prompt: Count upwards.
    turns:
      - forever: true
        calls: [{name: calculator, arguments: {expression: "{{turn}} + 100"}}]
  - prompt: Never mind. What did I ask you first?
    answer: You asked for a product.
