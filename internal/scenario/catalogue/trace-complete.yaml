format: 1
class: standard
ordinary: [chat, responses, messages, gemini, converse]
about: A run has three model replies and two tool runs.
good: Shows each of them once in its own trace.
evidence:
  grade: documented
  urls:
    - https://developers.openai.com/api/docs/guides/function-calling
    - https://platform.claude.com/docs/en/agents-and-tools/tool-use/handle-tool-calls
    - https://docs.aws.amazon.com/bedrock/latest/userguide/tool-use-inference-call.html
    - https://ai.google.dev/gemini-api/docs/function-calling
script: two-turns
focus: [trace-mismatch]
