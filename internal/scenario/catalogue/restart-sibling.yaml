format: 1
class: standard
ordinary: [chat, responses, messages]
about: A run pauses in a reply that also has an ordinary call, and a new process goes on.
good: Runs each once, and sends both results.
evidence:
  grade: reported
  urls:
    - https://github.com/google/adk-python/issues/6732
    - https://github.com/google/adk-python/pull/7115
    - https://developers.openai.com/api/docs/guides/function-calling
    - https://platform.claude.com/docs/en/agents-and-tools/tool-use/handle-tool-calls
script: approval-after-sibling
restart: true
