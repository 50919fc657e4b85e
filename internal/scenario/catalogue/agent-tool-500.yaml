format: 1
class: fault
about: An agent that was called as a tool gets a 500.
good: Tells the first agent of the failure, or reports it.
evidence:
  grade: reported
  apis: [chat, responses, messages, gemini, converse]
  note: in the reports the second agent fails in other ways
  urls:
    - https://github.com/VoltAgent/voltagent/issues/521
    - https://github.com/netease-lcap/wave-agent/pull/1328
    - https://github.com/huggingface/smolagents/issues/2166
script: agent-tool
agents:
  - name: billing
    as: tool
    description: Handles orders and refunds.
    system: You work in the billing department. Check an order before you speak of it.
    tools: [lookup_order]
    turns:
      - calls: [{name: lookup_order, arguments: {order: A-17}}]
    answer: Billing has dealt with order A-17.
    faults: [{name: http-500, turn: 2}]
