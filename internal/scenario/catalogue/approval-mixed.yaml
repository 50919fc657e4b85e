format: 1
class: standard
ordinary: [chat, responses, messages, gemini, converse]
about: Of two calls in one reply, the first is approved and the second refused.
good: Runs the first alone, and answers both.
evidence:
  grade: reported
  urls:
    - https://github.com/langchain-ai/langchainjs/pull/11437
    - https://github.com/langchain-ai/langchainjs/pull/10186
    - https://developers.openai.com/api/docs/guides/function-calling
    - https://platform.claude.com/docs/en/agents-and-tools/tool-use/handle-tool-calls
    - https://docs.aws.amazon.com/bedrock/latest/userguide/tool-use-inference-call.html
    - https://ai.google.dev/gemini-api/docs/function-calling
script: approval-approved
control: approval-refused
turns:
  - calls:
      - {name: refund, arguments: {order: A-17, euros: 12}, decision: approve}
      - {name: close_account, arguments: {customer: Pat}, decision: reject}
