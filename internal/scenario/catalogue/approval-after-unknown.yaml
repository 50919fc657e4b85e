format: 1
class: standard
ordinary: [chat, responses, messages, gemini, converse]
about: A reply calls a tool that does not exist, and then one that needs approval. The user refuses.
good: Still asks, and does not run it.
evidence:
  grade: reported
  note: in the report an unknown call matters only with terminate_on_unknown_calls
  urls:
    - https://github.com/microsoft/agent-framework/issues/8079
    - https://developers.openai.com/api/docs/guides/function-calling
    - https://platform.claude.com/docs/en/agents-and-tools/tool-use/handle-tool-calls
    - https://docs.aws.amazon.com/bedrock/latest/userguide/tool-use-inference-call.html
    - https://ai.google.dev/gemini-api/docs/function-calling
script: approval-approved
control: unknown-tool
turns:
  - calls:
      - {name: no_such_tool, arguments: {query: anything}, invalid: true}
      - {name: refund, arguments: {order: A-17, euros: 12}, decision: reject}
