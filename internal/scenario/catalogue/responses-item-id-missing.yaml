format: 1
apis: [responses]
class: dialect
about: A call has a call_id, but no id.
good: Runs the call, and answers under its call_id.
evidence:
  grade: reported
  reported: {llamacpp: "to 2026-06"}
  urls:
    - https://github.com/ggml-org/llama.cpp/pull/24882
script: one-call
dialects: [item-id-missing]
