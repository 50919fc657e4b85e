format: 1
class: standard
ordinary: [chat, responses, messages, gemini, converse]
about: The model calls a tool with {} as its arguments.
good: Runs it.
evidence:
  grade: documented
  urls:
    - https://developers.openai.com/api/docs/guides/function-calling
    - https://platform.claude.com/docs/en/agents-and-tools/tool-use/handle-tool-calls
    - https://docs.aws.amazon.com/bedrock/latest/userguide/tool-use-inference-call.html
    - https://ai.google.dev/gemini-api/docs/function-calling
control: one-call
prompt: What time is it?
turns:
  - calls:
      - {name: now_utc}
