format: 1
class: standard
ordinary: [chat, responses, messages, gemini, converse]
about: The model calls a second agent as a tool.
good: Gives that agent its own prompt and tools, and sends its answer back as the result.
evidence:
  grade: reported
  urls:
    - https://github.com/charmbracelet/crush/issues/3118
    - https://github.com/charmbracelet/crush/issues/2439
    - https://developers.openai.com/api/docs/guides/function-calling
    - https://platform.claude.com/docs/en/agents-and-tools/tool-use/handle-tool-calls
    - https://docs.aws.amazon.com/bedrock/latest/userguide/tool-use-inference-call.html
    - https://ai.google.dev/gemini-api/docs/function-calling
control: one-call
prompt: What has become of order A-17?
tools:
  - name: check_stock
    description: Say whether an item is in stock.
    parameters: {type: object, properties: {item: {type: string}}, required: [item]}
    result: "In stock: {{arguments}}"
  - name: lookup_order
    description: Look an order up.
    parameters: {type: object, properties: {order: {type: string}}, required: [order]}
    result: "Order found: {{arguments}}"
turns:
  - calls: [{agent: billing}]
agents:
  - name: billing
    as: tool
    description: Handles orders and refunds.
    system: You work in the billing department. Check an order before you speak of it.
    tools: [lookup_order]
    turns:
      - calls: [{name: lookup_order, arguments: {order: A-17}}]
    answer: Billing has dealt with order A-17.
