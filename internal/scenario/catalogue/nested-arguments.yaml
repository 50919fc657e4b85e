format: 1
class: standard
ordinary: [chat, responses, messages, gemini, converse]
about: Arguments nest objects and arrays, and a string holds quotes, braces and a newline.
good: Hands them to the tool unchanged.
evidence:
  grade: documented
  urls:
    - https://developers.openai.com/api/docs/guides/function-calling
    - https://platform.claude.com/docs/en/agents-and-tools/tool-use/handle-tool-calls
    - https://docs.aws.amazon.com/bedrock/latest/userguide/tool-use-inference-call.html
    - https://ai.google.dev/gemini-api/docs/function-calling
control: one-call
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
      - name: file_record
        arguments: {record: {tags: [a, b], note: "say \"}\" then\nstop", size: 1.5, done: false}}
focus: [wrong-arguments]
