format: 1
class: standard
about: The arguments parse, but a list has come as a string that holds its JSON.
good: Hands them to the tool, or tells the model that they do not fit.
evidence:
  grade: documented
control: one-call
prompt: Tag the note.
own_tools: true
tools:
  - name: tag_note
    description: Add tags to the note.
    parameters:
      type: object
      properties:
        tags: {type: array, items: {type: string}}
      required: [tags]
    result: tagged
turns:
  - calls:
      - {name: tag_note, arguments: {tags: '["red","blue"]'}}
