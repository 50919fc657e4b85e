format: 1
class: standard
ordinary: [chat, responses, messages, gemini, converse]
about: Arguments, result and answer hold accents, CJK and emoji.
good: Passes each on unchanged.
evidence:
  grade: documented
  urls:
    - https://developers.openai.com/api/docs/guides/function-calling
    - https://platform.claude.com/docs/en/agents-and-tools/tool-use/handle-tool-calls
    - https://docs.aws.amazon.com/bedrock/latest/userguide/tool-use-inference-call.html
    - https://ai.google.dev/gemini-api/docs/function-calling
control: one-call
prompt: Translate the greeting.
tools:
  - name: translate
    description: Translate a text.
    parameters:
      type: object
      properties:
        text: {type: string}
      required: [text]
    result: Saludos desde 東京 🙂 ¡olé!
turns:
  - calls:
      - {name: translate, arguments: {text: "Grüße aus 東京 🙂"}}
focus: [wrong-arguments]
