format: 1
apis: [gemini]
class: fault
about: The reply has a good status, no content, and the finish reason MALFORMED_FUNCTION_CALL.
good: Says so, by an error or its stop reason.
evidence:
  grade: reported
  reported: {gemini: ""}
  urls:
    - https://github.com/NousResearch/hermes-agent/pull/83882
script: one-call
faults: [malformed-function-call]
