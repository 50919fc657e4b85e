format: 1
class: standard
about: An argument named type has the value tool_call.
good: Hands it to the tool like any other value.
evidence:
  grade: hunted
control: one-call
prompt: How many tool calls are in the log?
tools:
  - name: count_events
    description: Count the events of one type.
    parameters:
      type: object
      properties:
        type: {type: string}
      required: [type]
    result: 12 events
turns:
  - calls:
      - {name: count_events, arguments: {type: tool_call}}
own_tools: true
