format: 1
class: standard
ordinary: true
about: An argument is null, as its schema allows.
good: Hands the tool the null, which need not mean the same as no value.
evidence:
  grade: hunted
control: one-call
prompt: Clear the due date.
tools:
  - name: update_task
    description: Change the fields that are given. Null clears one.
    parameters:
      type: object
      properties:
        due: {anyOf: [{type: string}, {type: "null"}]}
    result: updated
turns:
  - calls:
      - {name: update_task, arguments: {due: null}}
own_tools: true
