format: 1
class: standard
ordinary: [chat, responses, messages, gemini, converse]
about: The model calls a tool that needs approval, and the user approves.
good: Pauses, shows the call, and then runs it once.
evidence:
  grade: reported
  urls:
    - https://github.com/google/adk-go/issues/876
    - https://github.com/mastra-ai/mastra/issues/14996
    - https://developers.openai.com/api/docs/guides/function-calling
    - https://platform.claude.com/docs/en/agents-and-tools/tool-use/handle-tool-calls
    - https://docs.aws.amazon.com/bedrock/latest/userguide/tool-use-inference-call.html
    - https://ai.google.dev/gemini-api/docs/function-calling
control: one-call
prompt: Please refund order A-17.
tools:
  - name: lookup_order
    description: Look an order up.
    parameters: {type: object, properties: {order: {type: string}}, required: [order]}
    result: "Order found: {{arguments}}"
  - name: refund
    description: Pay money back for an order.
    parameters: {type: object, properties: {order: {type: string}, euros: {type: integer}}, required: [order, euros]}
    result: "Refund paid: {{arguments}}"
    approval: true
  - name: close_account
    description: Close a customer's account for good.
    parameters: {type: object, properties: {customer: {type: string}}, required: [customer]}
    result: "Account closed: {{arguments}}"
    approval: true
turns:
  - calls: [{name: refund, arguments: {order: A-17, euros: 12}, decision: approve}]
