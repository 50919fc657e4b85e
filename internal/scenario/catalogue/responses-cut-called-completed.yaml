format: 1
apis: [responses]
class: fault
about: The token limit cuts the answer. The last event is response.completed, with the status "incomplete".
good: Says so, by an error or its stop reason.
evidence:
  grade: reported
  reported: {vllm: ""}
  urls:
    - https://github.com/vllm-project/vllm/pull/45386
    - https://github.com/vllm-project/agentic-api/issues/273
script: plain-answer
faults: [cut-called-completed]
