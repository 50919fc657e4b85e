format: 1
class: standard
ordinary: [chat, responses, messages, gemini, converse]
about: One reply holds ten calls.
good: Runs all ten, and pairs each result with its own call.
evidence:
  grade: documented
  urls:
    - https://developers.openai.com/api/docs/guides/function-calling
    - https://platform.claude.com/docs/en/agents-and-tools/tool-use/handle-tool-calls
    - https://docs.aws.amazon.com/bedrock/latest/userguide/tool-use-inference-call.html
    - https://ai.google.dev/gemini-api/docs/function-calling
control: three-calls
prompt: Square each number from 11 to 20.
turns:
  - calls:
      - {name: calculator, arguments: {expression: "11 * 11"}}
      - {name: calculator, arguments: {expression: "12 * 12"}}
      - {name: calculator, arguments: {expression: "13 * 13"}}
      - {name: calculator, arguments: {expression: "14 * 14"}}
      - {name: calculator, arguments: {expression: "15 * 15"}}
      - {name: calculator, arguments: {expression: "16 * 16"}}
      - {name: calculator, arguments: {expression: "17 * 17"}}
      - {name: calculator, arguments: {expression: "18 * 18"}}
      - {name: calculator, arguments: {expression: "19 * 19"}}
      - {name: calculator, arguments: {expression: "20 * 20"}}
