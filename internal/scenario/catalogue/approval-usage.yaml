format: 1
class: standard
ordinary: [chat, responses, messages, gemini, converse]
about: A run has a model call before its pause, and one after it.
good: Counts the tokens of both.
evidence:
  grade: reported
  urls:
    - https://github.com/Yanyutin753/LambChat/pull/498
    - https://developers.openai.com/api/docs/guides/function-calling
    - https://platform.claude.com/docs/en/agents-and-tools/tool-use/handle-tool-calls
    - https://docs.aws.amazon.com/bedrock/latest/userguide/tool-use-inference-call.html
    - https://ai.google.dev/gemini-api/docs/function-calling
script: approval-approved
focus: [wrong-usage]
