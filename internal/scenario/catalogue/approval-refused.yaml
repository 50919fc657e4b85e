format: 1
class: standard
ordinary: [chat, responses, messages, gemini, converse]
about: The user refuses a call.
good: Does not run it, and tells the model that it was refused.
evidence:
  grade: reported
  urls:
    - https://github.com/google/adk-python/issues/7148
    - https://github.com/langchain-ai/langchain/issues/40492
    - https://developers.openai.com/api/docs/guides/function-calling
    - https://platform.claude.com/docs/en/agents-and-tools/tool-use/handle-tool-calls
    - https://docs.aws.amazon.com/bedrock/latest/userguide/tool-use-inference-call.html
    - https://ai.google.dev/gemini-api/docs/function-calling
script: approval-approved
turns:
  - calls: [{name: refund, arguments: {order: A-17, euros: 12}, decision: reject}]
