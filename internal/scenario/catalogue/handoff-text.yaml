format: 1
class: standard
ordinary: [chat, responses, messages, gemini, converse]
about: The model says something beside a handoff.
good: Keeps that text in the next request.
evidence:
  grade: documented
  note: OpenAI's Agents SDK promises the second agent the whole history
  urls:
    - https://github.com/openai/openai-agents-python/blob/0609f9ef31ae75319d3d6c63229a54c9be50195d/docs/handoffs.md
    - https://developers.openai.com/api/docs/guides/function-calling
    - https://platform.claude.com/docs/en/agents-and-tools/tool-use/handle-tool-calls
    - https://docs.aws.amazon.com/bedrock/latest/userguide/tool-use-inference-call.html
    - https://ai.google.dev/gemini-api/docs/function-calling
script: handoff
turns:
  - text: The customer has already waited two weeks.
    calls: [{agent: billing}]
