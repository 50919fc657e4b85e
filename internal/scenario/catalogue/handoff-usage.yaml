format: 1
class: standard
ordinary: [chat, responses, messages, gemini, converse]
about: Two agents each call the model in one run.
good: Counts the tokens of both.
evidence:
  grade: documented
  note: OpenAI's Agents SDK promises a total that includes handoffs
  urls:
    - https://github.com/openai/openai-agents-python/blob/08e50cfffe02f899eb7b0384bc999a1107f87fb6/docs/usage.md
    - https://developers.openai.com/api/docs/guides/function-calling
    - https://platform.claude.com/docs/en/agents-and-tools/tool-use/handle-tool-calls
    - https://docs.aws.amazon.com/bedrock/latest/userguide/tool-use-inference-call.html
    - https://ai.google.dev/gemini-api/docs/function-calling
script: handoff
focus: [wrong-usage]
