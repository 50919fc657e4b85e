format: 1
class: standard
ordinary: [chat, responses, messages]
about: A new process gets one approval and one refusal.
good: Runs only the approved call, and answers both.
evidence:
  grade: reported
  urls:
    - https://github.com/google/adk-python/issues/7148
    - https://github.com/microsoft/agent-framework/issues/7569
    - https://developers.openai.com/api/docs/guides/function-calling
    - https://platform.claude.com/docs/en/agents-and-tools/tool-use/handle-tool-calls
script: approval-mixed
restart: true
