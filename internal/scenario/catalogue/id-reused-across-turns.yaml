format: 1
class: dialect
about: The second turn uses the id of the first again.
good: Scopes an id to its own assistant message.
evidence:
  grade: reported
  reported: {fireworks: "with Kimi", kimi: "K3", llamacpp: "", openrouter: "with Kimi", vllm: "with Kimi"}
  urls:
    - https://github.com/fw-ai/fireconnect/issues/16
    - https://github.com/vllm-project/vllm/issues/50295
    - https://github.com/NousResearch/hermes-agent/issues/70724
    - https://github.com/NousResearch/hermes-agent/pull/70734
script: two-turns
dialects: [id-reused-across-turns]
