format: 1
class: standard
ordinary: [chat, responses, messages, gemini, converse]
about: A reply calls a second agent, and an ordinary tool.
good: Runs each once, and sends both results.
evidence:
  grade: reported
  urls:
    - https://github.com/google/adk-python/issues/6581
    - https://developers.openai.com/api/docs/guides/function-calling
    - https://platform.claude.com/docs/en/agents-and-tools/tool-use/handle-tool-calls
    - https://docs.aws.amazon.com/bedrock/latest/userguide/tool-use-inference-call.html
    - https://ai.google.dev/gemini-api/docs/function-calling
script: agent-tool
turns:
  - calls:
      - {agent: billing}
      - {name: check_stock, arguments: {item: kettle}}
