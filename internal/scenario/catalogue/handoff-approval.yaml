format: 1
class: standard
ordinary: [chat, responses, messages, gemini, converse]
about: After a handoff, the second agent calls a tool that needs approval. The user approves.
good: Pauses, and goes on with the second agent.
evidence:
  grade: documented
  note: OpenAI's Agents SDK promises the same pause after a handoff
  urls:
    - https://github.com/openai/openai-agents-python/blob/0b3bf141f89b88ec0cad9c59ca947057b636e595/docs/human_in_the_loop.md
    - https://developers.openai.com/api/docs/guides/function-calling
    - https://platform.claude.com/docs/en/agents-and-tools/tool-use/handle-tool-calls
    - https://docs.aws.amazon.com/bedrock/latest/userguide/tool-use-inference-call.html
    - https://ai.google.dev/gemini-api/docs/function-calling
script: handoff
tools:
  - name: check_stock
    description: Say whether an item is in stock.
    parameters: {type: object, properties: {item: {type: string}}, required: [item]}
    result: "In stock: {{arguments}}"
  - name: refund
    description: Pay money back for an order.
    parameters: {type: object, properties: {order: {type: string}, euros: {type: integer}}, required: [order, euros]}
    result: "Refund paid: {{arguments}}"
    approval: true
agents:
  - name: billing
    as: handoff
    description: Handles orders and refunds.
    system: You work in the billing department. Check an order before you speak of it.
    tools: [refund]
    turns:
      - calls: [{name: refund, arguments: {order: A-17, euros: 12}, decision: approve}]
    answer: Billing has dealt with order A-17.
