format: 1
apis: [converse]
class: fault
about: A guardrail blocks the prompt. Its notice comes as text, with the stop reason "guardrail_intervened".
good: Passes the notice on, or reports that there is no answer.
evidence:
  grade: recorded
  recorded: {bedrock: "Nova"}
  note: the request names no guardrail, since all paths share their settings
script: plain-answer
faults: [guardrail-intervened]
