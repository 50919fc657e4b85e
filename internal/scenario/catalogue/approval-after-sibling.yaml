format: 1
class: standard
ordinary: [chat, responses, messages, gemini, converse]
about: A reply has an ordinary call, and then one that needs approval.
good: Runs each once, and sends both results.
evidence:
  grade: reported
  urls:
    - https://github.com/google/adk-python/issues/6732
    - https://developers.openai.com/api/docs/guides/function-calling
    - https://platform.claude.com/docs/en/agents-and-tools/tool-use/handle-tool-calls
    - https://docs.aws.amazon.com/bedrock/latest/userguide/tool-use-inference-call.html
    - https://ai.google.dev/gemini-api/docs/function-calling
script: approval-approved
turns:
  - calls:
      - {name: lookup_order, arguments: {order: A-17}}
      - {name: refund, arguments: {order: A-17, euros: 12}, decision: approve}
