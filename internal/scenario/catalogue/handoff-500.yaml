format: 1
class: fault
about: After a handoff, the second agent gets a 500.
good: Reports the error.
evidence:
  grade: documented
  apis: [chat, responses, messages, gemini, converse]
  note: it follows from HTTP
script: handoff
agents:
  - name: billing
    as: handoff
    description: Handles orders and refunds.
    system: You work in the billing department. Check an order before you speak of it.
    tools: [lookup_order]
    turns:
      - calls: [{name: lookup_order, arguments: {order: A-17}}]
    answer: Billing has dealt with order A-17.
    faults: [{name: http-500, turn: 2}]
