format: 1
class: standard
ordinary: [chat, responses, messages, gemini, converse]
about: A call is refused, beside an ordinary one in the same reply.
good: Runs only the ordinary one, once, and answers both.
evidence:
  grade: reported
  urls:
    - https://github.com/langchain-ai/langchainjs/pull/11391
    - https://github.com/langchain-ai/deepagentsjs/issues/150
    - https://developers.openai.com/api/docs/guides/function-calling
    - https://platform.claude.com/docs/en/agents-and-tools/tool-use/handle-tool-calls
    - https://docs.aws.amazon.com/bedrock/latest/userguide/tool-use-inference-call.html
    - https://ai.google.dev/gemini-api/docs/function-calling
script: approval-approved
control: approval-refused
turns:
  - calls:
      - {name: refund, arguments: {order: A-17, euros: 12}, decision: reject}
      - {name: lookup_order, arguments: {order: A-17}}
