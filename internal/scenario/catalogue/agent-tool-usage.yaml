format: 1
class: standard
ordinary: [chat, responses, messages, gemini, converse]
about: An agent and the one that it calls as a tool each call the model.
good: Counts the tokens of both.
evidence:
  grade: reported
  urls:
    - https://github.com/pydantic/pydantic-ai/pull/7563
    - https://github.com/jin-bo/agentao/pull/305
    - https://developers.openai.com/api/docs/guides/function-calling
    - https://platform.claude.com/docs/en/agents-and-tools/tool-use/handle-tool-calls
    - https://docs.aws.amazon.com/bedrock/latest/userguide/tool-use-inference-call.html
    - https://ai.google.dev/gemini-api/docs/function-calling
script: agent-tool
focus: [wrong-usage]
