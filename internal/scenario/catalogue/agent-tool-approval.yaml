format: 1
class: standard
ordinary: [chat, responses, messages, gemini, converse]
about: An agent that was called as a tool needs an approval, and gets it.
good: Pauses the whole run, and goes on inside that agent.
evidence:
  grade: reported
  urls:
    - https://github.com/microsoft/agent-framework/issues/4963
    - https://github.com/openai/openai-agents-js/issues/243
    - https://github.com/mastra-ai/mastra/issues/12552
    - https://developers.openai.com/api/docs/guides/function-calling
    - https://platform.claude.com/docs/en/agents-and-tools/tool-use/handle-tool-calls
    - https://docs.aws.amazon.com/bedrock/latest/userguide/tool-use-inference-call.html
    - https://ai.google.dev/gemini-api/docs/function-calling
script: agent-tool
tools:
  - name: check_stock
    description: Say whether an item is in stock.
    parameters: {type: object, properties: {item: {type: string}}, required: [item]}
    result: "In stock: {{arguments}}"
  - name: lookup_order
    description: Look an order up.
    parameters: {type: object, properties: {order: {type: string}}, required: [order]}
    result: "Order found: {{arguments}}"
  - name: refund
    description: Pay money back for an order.
    parameters: {type: object, properties: {order: {type: string}, euros: {type: integer}}, required: [order, euros]}
    result: "Refund paid: {{arguments}}"
    approval: true
agents:
  - name: billing
    as: tool
    description: Handles orders and refunds.
    system: You work in the billing department. Check an order before you speak of it.
    tools: [lookup_order, refund]
    turns:
      - calls: [{name: lookup_order, arguments: {order: A-17}}]
      - calls: [{name: refund, arguments: {order: A-17, euros: 12}, decision: approve}]
    answer: Billing has dealt with order A-17.
