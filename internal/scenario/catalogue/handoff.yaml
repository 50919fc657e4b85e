format: 1
class: standard
ordinary: [chat, responses, messages, gemini, converse]
about: The model hands the conversation over to a second agent.
good: Gives that agent its own prompt and tools, and the question, and returns its answer.
evidence:
  grade: reported
  urls:
    - https://github.com/prathyushnallamothu/swarmgo/issues/30
    - https://github.com/microsoft/agent-framework/issues/1851
    - https://github.com/openai/openai-agents-python/blob/0609f9ef31ae75319d3d6c63229a54c9be50195d/docs/handoffs.md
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
    as: handoff
    description: Handles orders and refunds.
    system: You work in the billing department. Check an order before you speak of it.
    tools: [lookup_order]
    turns:
      - calls: [{name: lookup_order, arguments: {order: A-17}}]
    answer: Billing has dealt with order A-17.
