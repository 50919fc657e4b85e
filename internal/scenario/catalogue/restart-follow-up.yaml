format: 1
class: standard
ordinary: [chat, responses, messages, gemini, converse]
about: A new process gets the second prompt.
good: Sends the first prompt with its call, result and answer.
evidence:
  grade: reported
  urls:
    - https://github.com/anthropics/claude-code/issues/39695
    - https://github.com/www-zaq-ai/zaq/issues/720
    - https://github.com/google-gemini/gemini-cli/issues/29365
    - https://developers.openai.com/api/docs/guides/function-calling
    - https://platform.claude.com/docs/en/agents-and-tools/tool-use/handle-tool-calls
    - https://docs.aws.amazon.com/bedrock/latest/userguide/tool-use-inference-call.html
    - https://ai.google.dev/gemini-api/docs/function-calling
script: follow-up
restart: true
