format: 1
class: fault
about: In the second prompt a tool runs and the provider then fails. A third prompt follows.
good: Sends the earlier conversation once, with the tool that ran beside its result.
evidence:
  grade: reported
  apis: [chat, responses, messages, gemini, converse]
  note: a run that broke off left a history which the provider refused from then on; it follows from HTTP
  urls:
    - https://github.com/letta-ai/letta/issues/3308
control: follow-up
demands: [every-call-answered]
prompt: What is 12 * 34?
turns:
  - calls: [{name: calculator, arguments: {expression: "12 * 34"}}]
then:
  - prompt: Now add 5 to that.
    turns:
      - calls: [{name: calculator, arguments: {expression: "408 + 5"}}]
  - prompt: Never mind. What did I ask you first?
    answer: You asked for a product.
faults: [{name: http-500, turn: 4}]
