format: 1
apis: [messages]
class: fault
about: The reply has a good status, no content, and the stop reason "refusal".
good: Says so, by an error or its stop reason.
evidence:
  grade: reported
  reported: {anthropic: ""}
  urls:
    - https://github.com/griffinwork40/agent-afk/pull/290
    - https://github.com/NousResearch/hermes-agent/pull/43084
script: plain-answer
faults: [refusal]
