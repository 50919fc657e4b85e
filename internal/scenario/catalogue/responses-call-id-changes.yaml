format: 1
apis: [responses]
class: advisory
about: A call has another call_id in the last event than when it was done.
good: Runs the call once.
evidence:
  grade: reported
  reported: {vllm: ""}
  note: not scored, because nothing tells a client which id to answer
script: one-call
dialects: [call-id-changes]
