format: 1
class: standard
ordinary: [chat, responses, messages, gemini, converse]
about: A reply has a handoff, and then an ordinary call.
good: Runs the call once, passes its result on, and hands over.
evidence:
  grade: reported
  urls:
    - https://github.com/livekit/agents/issues/7320
    - https://github.com/langchain-ai/langgraph-swarm-py/issues/69
    - https://developers.openai.com/api/docs/guides/function-calling
    - https://platform.claude.com/docs/en/agents-and-tools/tool-use/handle-tool-calls
    - https://docs.aws.amazon.com/bedrock/latest/userguide/tool-use-inference-call.html
    - https://ai.google.dev/gemini-api/docs/function-calling
script: handoff
turns:
  - calls:
      - {agent: billing}
      - {name: check_stock, arguments: {item: kettle}}
