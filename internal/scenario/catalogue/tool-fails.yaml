format: 1
class: standard
ordinary: [chat, responses, messages, gemini, converse]
about: A tool returns an error.
good: Sends the error to the model, and carries on.
evidence:
  grade: documented
  urls:
    - https://developers.openai.com/api/docs/guides/function-calling
    - https://platform.claude.com/docs/en/agents-and-tools/tool-use/handle-tool-calls
    - https://docs.aws.amazon.com/bedrock/latest/userguide/tool-use-inference-call.html
    - https://ai.google.dev/gemini-api/docs/function-calling
control: one-call
prompt: What is 1 / 0?
turns:
  - calls:
      - {name: calculator, arguments: {expression: "1 / 0"}}
