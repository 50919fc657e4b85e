format: 1
class: standard
ordinary: true
about: A tool returns an error.
good: Sends the error to the model, and carries on.
evidence:
  grade: documented
control: one-call
prompt: What is 1 / 0?
turns:
  - calls:
      - {name: calculator, arguments: {expression: "1 / 0"}}
