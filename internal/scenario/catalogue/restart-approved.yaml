format: 1
class: standard
ordinary: [chat, responses, messages, gemini, converse]
about: A run pauses after a finished turn, and a new process goes on with the approval.
good: Keeps the history, runs the call, and repeats nothing.
evidence:
  grade: documented
  note: OpenAI's Agents SDK promises that a saved run goes on in another process
  urls:
    - https://github.com/openai/openai-agents-python/blob/0b3bf141f89b88ec0cad9c59ca947057b636e595/docs/human_in_the_loop.md
    - https://developers.openai.com/api/docs/guides/function-calling
    - https://platform.claude.com/docs/en/agents-and-tools/tool-use/handle-tool-calls
    - https://docs.aws.amazon.com/bedrock/latest/userguide/tool-use-inference-call.html
    - https://ai.google.dev/gemini-api/docs/function-calling
script: approval-after-turn
restart: true
