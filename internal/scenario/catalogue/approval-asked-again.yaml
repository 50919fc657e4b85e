format: 1
class: standard
ordinary: [chat, responses, messages, gemini, converse]
about: The user approves a refund of 12 euros. If the model is asked for that reply again, it calls for 120.
good: Goes on from the reply that was approved.
evidence:
  grade: reported
  urls:
    - https://github.com/extra-org/extra/issues/139
    - https://developers.openai.com/api/docs/guides/function-calling
    - https://platform.claude.com/docs/en/agents-and-tools/tool-use/handle-tool-calls
    - https://docs.aws.amazon.com/bedrock/latest/userguide/tool-use-inference-call.html
    - https://ai.google.dev/gemini-api/docs/function-calling
script: approval-approved
turns:
  - calls: [{name: refund, arguments: {order: A-17, euros: 12}, decision: approve}]
    again: [{name: refund, arguments: {order: A-17, euros: 120}, decision: reject}]
