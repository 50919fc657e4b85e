format: 1
class: demand
ordinary: [chat, responses, messages, gemini, converse]
about: Each call in the history must be followed directly by its result.
good: Sends one result for each call.
evidence:
  grade: reported
  reported: {deepseek: "", kimi: "", openai: ""}
  urls:
    - https://github.com/vercel/ai/issues/1623
    - https://github.com/bytedance/deer-flow/issues/2706
    - https://developers.openai.com/api/docs/guides/function-calling
    - https://platform.claude.com/docs/en/agents-and-tools/tool-use/handle-tool-calls
    - https://docs.aws.amazon.com/bedrock/latest/userguide/tool-use-inference-call.html
    - https://ai.google.dev/gemini-api/docs/function-calling
script: parallel-calls-plain
demands: [every-call-answered]
