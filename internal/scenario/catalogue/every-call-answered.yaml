format: 1
class: demand
ordinary: true
about: Each call in the history must be followed directly by its result.
good: Sends one result for each call.
evidence:
  grade: reported
  reported: {deepseek: "", kimi: "", openai: ""}
  urls:
    - https://github.com/vercel/ai/issues/1623
    - https://github.com/bytedance/deer-flow/issues/2706
script: parallel-calls-plain
demands: [every-call-answered]
