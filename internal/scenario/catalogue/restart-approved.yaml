format: 1
class: standard
ordinary: [chat, responses, messages]
about: A run pauses after a finished turn, and a new process goes on with the approval.
good: Keeps the history, runs the call, and repeats nothing.
evidence:
  grade: reported
  urls:
    - https://github.com/langchain-ai/langgraph/issues/8039
    - https://github.com/openai/openai-agents-python/pull/2500
    - https://developers.openai.com/api/docs/guides/function-calling
    - https://platform.claude.com/docs/en/agents-and-tools/tool-use/handle-tool-calls
script: approval-after-turn
restart: true
