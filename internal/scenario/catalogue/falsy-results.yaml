format: 1
class: standard
ordinary: [chat, responses, messages, gemini, converse]
about: Three tools return 0, false and [], which many languages take for nothing.
good: Sends each result as the value that it is, and none as nothing.
evidence:
  grade: reported
  urls:
    - https://github.com/agno-agi/agno/issues/9947
    - https://developers.openai.com/api/docs/guides/function-calling
    - https://platform.claude.com/docs/en/agents-and-tools/tool-use/handle-tool-calls
    - https://docs.aws.amazon.com/bedrock/latest/userguide/tool-use-inference-call.html
    - https://ai.google.dev/gemini-api/docs/function-calling
control: three-calls
prompt: How many returns are open, is the shop closed, and which orders are late?
own_tools: true
tools:
  - name: count_returns
    description: Count the open returns.
    parameters: {type: object, properties: {shop: {type: string}}, required: [shop]}
    result: "0"
  - name: is_closed
    description: Say whether the shop is closed.
    parameters: {type: object, properties: {shop: {type: string}}, required: [shop]}
    result: "false"
  - name: late_orders
    description: List the orders that are late.
    parameters: {type: object, properties: {shop: {type: string}}, required: [shop]}
    result: "[]"
turns:
  - calls:
      - {name: count_returns, arguments: {shop: north}}
      - {name: is_closed, arguments: {shop: north}}
      - {name: late_orders, arguments: {shop: north}}
