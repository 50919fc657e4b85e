format: 1
class: standard
ordinary: [chat, responses, messages, gemini, converse]
about: One reply calls the same tool three times with different arguments.
good: Runs all three, and pairs each result with its own call.
evidence:
  grade: documented
  urls:
    - https://developers.openai.com/api/docs/guides/function-calling
    - https://platform.claude.com/docs/en/agents-and-tools/tool-use/handle-tool-calls
    - https://docs.aws.amazon.com/bedrock/latest/userguide/tool-use-inference-call.html
    - https://ai.google.dev/gemini-api/docs/function-calling
control: parallel-calls-plain
prompt: Square 11, 12 and 13.
turns:
  - calls:
      - {name: calculator, arguments: {expression: "11 * 11"}}
      - {name: calculator, arguments: {expression: "12 * 12"}}
      - {name: calculator, arguments: {expression: "13 * 13"}}
