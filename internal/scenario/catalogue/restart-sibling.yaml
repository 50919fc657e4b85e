format: 1
class: standard
ordinary: [chat, responses, messages, gemini, converse]
about: A run pauses in a reply that also has an ordinary call, and a new process goes on.
good: Runs each once, and sends both results.
evidence:
  grade: reported
  note: the report has the two calls, and no restart
  urls:
    - https://github.com/google/adk-python/issues/6732
    - https://github.com/openai/openai-agents-python/blob/0b3bf141f89b88ec0cad9c59ca947057b636e595/docs/human_in_the_loop.md
    - https://developers.openai.com/api/docs/guides/function-calling
    - https://platform.claude.com/docs/en/agents-and-tools/tool-use/handle-tool-calls
    - https://docs.aws.amazon.com/bedrock/latest/userguide/tool-use-inference-call.html
    - https://ai.google.dev/gemini-api/docs/function-calling
script: approval-after-sibling
restart: true
