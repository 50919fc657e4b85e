format: 1
class: standard
ordinary: [chat, responses, messages]
about: The model says something beside a handoff.
good: Keeps that text for the second agent.
evidence:
  grade: reported
  urls:
    - https://github.com/langchain-ai/langgraph-swarm-py/issues/82
    - https://developers.openai.com/api/docs/guides/function-calling
    - https://platform.claude.com/docs/en/agents-and-tools/tool-use/handle-tool-calls
script: handoff
turns:
  - text: The customer has already waited two weeks.
    calls: [{agent: billing}]
