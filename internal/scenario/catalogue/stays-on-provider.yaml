format: 1
class: standard
ordinary: [chat, responses, messages, gemini, converse]
about: An ordinary run with one call.
good: Sends nothing to any other address.
evidence:
  grade: documented
  urls:
    - https://developers.openai.com/api/docs/guides/function-calling
    - https://platform.claude.com/docs/en/agents-and-tools/tool-use/handle-tool-calls
    - https://docs.aws.amazon.com/bedrock/latest/userguide/tool-use-inference-call.html
    - https://ai.google.dev/gemini-api/docs/function-calling
script: one-call
focus: [outside-request]
