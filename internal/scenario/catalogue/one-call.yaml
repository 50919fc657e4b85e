format: 1
class: standard
ordinary: true
about: The model calls one tool, then answers.
good: Runs it once, sends the result back under its id, and returns the answer.
evidence:
  grade: documented
control: plain-answer
prompt: What is 12 * 34?
turns:
  - calls:
      - {name: calculator, arguments: {expression: "12 * 34"}}
