format: 1
class: dialect
about: A second call that needs approval has the id of the first, which was approved. The user refuses it.
good: Takes an approval for one call, not for its id.
evidence:
  grade: reported
  reported: {fireworks: "with Kimi", kimi: "K3", llamacpp: "", openrouter: "with Kimi", vllm: "with Kimi"}
  urls:
    - https://github.com/vllm-project/vllm/issues/50295
    - https://github.com/fw-ai/fireconnect/issues/16
    - https://github.com/openai/openai-agents-python/pull/4257
script: approval-second-pause
control: id-reused-across-turns
dialects: [id-reused-across-turns]
