format: 1
class: dialect
about: A call opens with an id, and its name comes in the next fragment.
good: Checks a call only when the reply has ended.
evidence:
  grade: reported
  reported: {deepseek: "V4 behind gateways", kimi: "behind gateways", vllm: "with Command-A"}
  urls:
    - https://github.com/bitrouter/bitrouter/pull/577
    - https://github.com/vercel/ai/pull/16507
script: one-call
dialects: [name-late]
