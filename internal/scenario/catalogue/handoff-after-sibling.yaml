format: 1
class: standard
ordinary: [chat, responses, messages, gemini, converse]
about: A reply has an ordinary call, and then a handoff.
good: Runs the call once, passes its result on, and hands over.
evidence:
  grade: reported
  urls:
    - https://github.com/langchain-ai/langgraph-swarm-py/issues/82
    - https://github.com/langchain-ai/langgraph-swarm-py/issues/69
    - https://github.com/livekit/agents/issues/5150
    - https://developers.openai.com/api/docs/guides/function-calling
    - https://platform.claude.com/docs/en/agents-and-tools/tool-use/handle-tool-calls
    - https://docs.aws.amazon.com/bedrock/latest/userguide/tool-use-inference-call.html
    - https://ai.google.dev/gemini-api/docs/function-calling
script: handoff
turns:
  - calls:
      - {name: check_stock, arguments: {item: kettle}}
      - {agent: billing}
