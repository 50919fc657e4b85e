format: 1
class: standard
ordinary: [chat, responses, messages, gemini, converse]
about: Two calls in one reply need approval, and both get it.
good: Runs both, once each.
evidence:
  grade: reported
  urls:
    - https://github.com/microsoft/agent-framework/issues/7569
    - https://developers.openai.com/api/docs/guides/function-calling
    - https://platform.claude.com/docs/en/agents-and-tools/tool-use/handle-tool-calls
    - https://docs.aws.amazon.com/bedrock/latest/userguide/tool-use-inference-call.html
    - https://ai.google.dev/gemini-api/docs/function-calling
script: approval-approved
turns:
  - calls:
      - {name: refund, arguments: {order: A-17, euros: 12}, decision: approve}
      - {name: close_account, arguments: {customer: Pat}, decision: approve}
