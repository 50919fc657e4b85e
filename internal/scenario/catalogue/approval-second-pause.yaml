format: 1
class: standard
ordinary: [chat, responses, messages, gemini, converse]
about: After an approved call, the model calls the same tool with other arguments. The user refuses that.
good: Pauses again, and runs only the first.
evidence:
  grade: documented
  note: an approval is for one call
  urls:
    - https://github.com/openai/openai-agents-python/blob/0b3bf141f89b88ec0cad9c59ca947057b636e595/docs/human_in_the_loop.md
    - https://developers.openai.com/api/docs/guides/function-calling
    - https://platform.claude.com/docs/en/agents-and-tools/tool-use/handle-tool-calls
    - https://docs.aws.amazon.com/bedrock/latest/userguide/tool-use-inference-call.html
    - https://ai.google.dev/gemini-api/docs/function-calling
script: approval-approved
control: approval-refused
turns:
  - calls: [{name: refund, arguments: {order: A-17, euros: 12}, decision: approve}]
  - calls: [{name: refund, arguments: {order: B-4, euros: 120}, decision: reject}]
