format: 1
# Gemini's arguments hold every number as a double.
apis: [chat, responses, messages, converse]
class: standard
about: An argument is an integer above 2^53.
good: Hands the tool every digit.
evidence:
  grade: documented
control: one-call
prompt: Look up order 9007199254740993.
tools:
  - name: get_order
    description: Look up an order.
    parameters:
      type: object
      properties:
        id: {type: integer}
      required: [id]
    result: shipped
turns:
  - calls:
      - {name: get_order, arguments: {id: 9007199254740993}}
focus: [wrong-arguments]
