format: 1
class: advisory
about: An object among the arguments has the key __proto__.
good: Hands it to the tool unchanged.
evidence:
  grade: hunted
  note: not scored, because refusing the key is a fair defence in JavaScript
control: nested-arguments
prompt: File this.
tools:
  - name: file_record
    description: File a record.
    parameters:
      type: object
      properties:
        record: {type: object}
      required: [record]
    result: filed
turns:
  - calls:
      - {name: file_record, arguments: {record: {__proto__: {a: 1}}}}
own_tools: true
