format: 1
apis: [messages]
class: dialect
about: Each reply numbers its calls from 0, so ids repeat across turns.
good: Scopes an id to its reply.
evidence:
  grade: reported
  reported: {kimi: "K3 on vLLM"}
  note: the report is of vLLM's parser, not of this API alone
  urls:
    - https://github.com/vllm-project/vllm/issues/50295
script: two-turns
dialects: [id-per-reply]
