format: 1
class: advisory
about: A tool returns several lines, with quotes in them.
good: Sends the text as it is, not escaped inside a JSON string.
evidence:
  grade: documented
control: one-call
focus: [escaped-result]
prompt: Read my list.
own_tools: true
tools:
  - name: read_list
    description: Return the shopping list.
    parameters: {type: object, properties: {}}
    result: "1. \"Gala\" apples\n2. Milk <2%>"
turns:
  - calls:
      - {name: read_list, arguments: {}}
