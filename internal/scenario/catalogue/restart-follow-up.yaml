format: 1
class: standard
ordinary: [chat, responses, messages]
about: A new process gets the second prompt.
good: Sends the first prompt with its call, result and answer.
evidence:
  grade: reported
  urls:
    - https://github.com/langchain-ai/langgraph/issues/8764
    - https://github.com/langchain-ai/langgraph/issues/8039
    - https://developers.openai.com/api/docs/guides/function-calling
    - https://platform.claude.com/docs/en/agents-and-tools/tool-use/handle-tool-calls
script: follow-up
restart: true
