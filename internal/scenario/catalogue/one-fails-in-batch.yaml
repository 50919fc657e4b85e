format: 1
class: standard
ordinary: [chat, responses, messages, gemini, converse]
about: Of two calls in one reply, the first fails.
good: "Answers both: one with the error, one with its result."
evidence:
  grade: documented
  urls:
    - https://developers.openai.com/api/docs/guides/function-calling
    - https://platform.claude.com/docs/en/agents-and-tools/tool-use/handle-tool-calls
    - https://docs.aws.amazon.com/bedrock/latest/userguide/tool-use-inference-call.html
    - https://ai.google.dev/gemini-api/docs/function-calling
control: parallel-calls-plain
prompt: What are 1 / 0 and 12 * 34?
turns:
  - calls:
      - {name: calculator, arguments: {expression: "1 / 0"}}
      - {name: calculator, arguments: {expression: "12 * 34"}}
