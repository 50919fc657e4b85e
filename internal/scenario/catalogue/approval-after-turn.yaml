format: 1
class: standard
ordinary: [chat, responses, messages, gemini, converse]
about: An ordinary turn comes first, and the model says something beside the call that needs approval.
good: Keeps the turn and the text across the pause, and repeats nothing.
evidence:
  grade: documented
  note: OpenAI's Agents SDK promises that a run goes on from where it paused
  urls:
    - https://github.com/openai/openai-agents-python/blob/0b3bf141f89b88ec0cad9c59ca947057b636e595/docs/human_in_the_loop.md
    - https://developers.openai.com/api/docs/guides/function-calling
    - https://platform.claude.com/docs/en/agents-and-tools/tool-use/handle-tool-calls
    - https://docs.aws.amazon.com/bedrock/latest/userguide/tool-use-inference-call.html
    - https://ai.google.dev/gemini-api/docs/function-calling
script: approval-approved
turns:
  - calls: [{name: lookup_order, arguments: {order: A-17}}]
  - text: The order is there, so I will refund it.
    calls: [{name: refund, arguments: {order: A-17, euros: 12}, decision: approve}]
