format: 1
apis: [messages]
class: advisory
about: After a tool's result, the reply has no content and the stop reason "end_turn".
good: Reports that there is no answer.
evidence:
  grade: reported
  reported: {anthropic: ""}
  note: not scored, because some hold this to be a normal end
script: text-before-call
turns:
  - text: Let me work that out.
    calls:
      - {name: calculator, arguments: {expression: "12 * 34"}}
  - text: ""
