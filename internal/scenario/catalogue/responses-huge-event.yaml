format: 1
apis: [responses]
class: standard
about: A call has 128 KiB of arguments, and each of the three events that end it holds them in one line.
good: Reads a line of that length.
evidence:
  grade: documented
control: one-call
prompt: Save the long note.
tools:
  - name: save_note
    description: Save a note.
    parameters:
      type: object
      properties:
        text: {type: string}
      required: [text]
    result: saved
turns:
  - calls:
      - {name: save_note, arguments: {text: "{{filler}}"}}
delivery: {piece: 4096}
focus: [wrong-arguments]
mode: stream
