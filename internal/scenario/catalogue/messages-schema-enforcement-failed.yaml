format: 1
apis: [messages]
class: advisory
about: The reply has a call, and the stop reason "schema_enforcement_failed".
good: Stops, and reports the failure.
evidence:
  grade: documented
  note: not scored, because only the newest SDKs know this reason
script: one-call
faults: [schema-enforcement-failed]
