format: 1
class: standard
ordinary: [chat, responses, messages, gemini, converse]
about: An agent that was called as a tool pauses, and a new process goes on with the approval.
good: Goes on inside that agent, and repeats nothing.
evidence:
  grade: reported
  urls:
    - https://github.com/strands-agents/harness-sdk/issues/3076
    - https://github.com/openai/openai-agents-python/issues/2487
    - https://github.com/openai/openai-agents-python/pull/2500
    - https://developers.openai.com/api/docs/guides/function-calling
    - https://platform.claude.com/docs/en/agents-and-tools/tool-use/handle-tool-calls
    - https://docs.aws.amazon.com/bedrock/latest/userguide/tool-use-inference-call.html
    - https://ai.google.dev/gemini-api/docs/function-calling
script: agent-tool-approval
restart: true
