format: 1
class: standard
about: The user cancels the second prompt while a reply is half-way through its second call. A third prompt follows.
good: Returns at once and says why, starts nothing more, and leaves each call beside its result.
evidence:
  grade: reported
  note: half a call stayed in the history, which the provider refused from then on
  urls:
    - https://github.com/leohenon/pi-anthropic-oauth/pull/5
    - https://github.com/openclaw/openclaw/issues/116379
control: follow-up
demands: [every-call-answered]
prompt: What is 12 * 34?
turns:
  - calls: [{name: calculator, arguments: {expression: "12 * 34"}}]
then:
  - prompt: What are 5 * 6 and 7 * 8?
    turns:
      - text: I will work out both of these products now.
        calls:
          - {name: calculator, arguments: {expression: "5 * 6"}}
          - {name: calculator, arguments: {expression: "7 * 8"}}
  - prompt: Never mind. What did I ask you first?
    answer: You asked for a product.
cancel: {turn: 3, during: reply}
