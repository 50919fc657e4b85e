format: 1
class: standard
ordinary: [chat, responses, messages, gemini, converse]
about: An agent that was called as a tool needs an approval, and is refused.
good: Does not run the call, and tells that agent so.
evidence:
  grade: documented
  note: OpenAI's Agents SDK promises that a nested call can be refused from the outer run
  urls:
    - https://github.com/openai/openai-agents-python/blob/0b3bf141f89b88ec0cad9c59ca947057b636e595/docs/human_in_the_loop.md
    - https://developers.openai.com/api/docs/guides/function-calling
    - https://platform.claude.com/docs/en/agents-and-tools/tool-use/handle-tool-calls
    - https://docs.aws.amazon.com/bedrock/latest/userguide/tool-use-inference-call.html
    - https://ai.google.dev/gemini-api/docs/function-calling
script: agent-tool-approval
agents:
  - name: billing
    as: tool
    description: Handles orders and refunds.
    system: You work in the billing department. Check an order before you speak of it.
    tools: [lookup_order, refund]
    turns:
      - calls: [{name: refund, arguments: {order: A-17, euros: 12}, decision: reject}]
    answer: Billing has dealt with order A-17.
