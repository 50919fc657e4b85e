format: 1
apis: [messages]
class: advisory
about: The message in message_start has no role and no type.
good: Allows both to be absent.
evidence:
  grade: reported
  reported: {vllm: "0.22"}
  note: one report
script: one-call
dialects: [start-lacks-fields]
