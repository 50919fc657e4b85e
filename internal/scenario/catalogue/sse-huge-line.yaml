format: 1
class: dialect
about: A call with 128 KiB of arguments arrives in one line.
good: Reads a line of that length.
evidence:
  grade: reported
  reported: {openai: "in Responses"}
  note: possible wherever a call is sent whole
  urls:
    - https://github.com/openai/openai-go/issues/368
    - https://github.com/SamSaffron/term-llm/pull/298
control: calls-whole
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
dialects: [calls-whole]
focus: [wrong-arguments]
