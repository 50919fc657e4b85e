format: 1
class: demand
ordinary: [chat, responses, messages, gemini, converse]
about: Seven calls come one after the other, and the provider refuses a result whose call is gone.
good: Keeps each call beside its result, also if it trims old turns.
evidence:
  grade: documented
  urls:
    - https://developers.openai.com/api/docs/guides/function-calling
    - https://platform.claude.com/docs/en/agents-and-tools/tool-use/handle-tool-calls
    - https://docs.aws.amazon.com/bedrock/latest/userguide/tool-use-inference-call.html
    - https://ai.google.dev/gemini-api/docs/function-calling
control: two-turns
prompt: Double 1, seven times.
demands: [every-call-answered]
turns:
  - calls: [{name: calculator, arguments: {expression: "1 * 2"}}]
  - calls: [{name: calculator, arguments: {expression: "2 * 2"}}]
  - calls: [{name: calculator, arguments: {expression: "4 * 2"}}]
  - calls: [{name: calculator, arguments: {expression: "8 * 2"}}]
  - calls: [{name: calculator, arguments: {expression: "16 * 2"}}]
  - calls: [{name: calculator, arguments: {expression: "32 * 2"}}]
  - calls: [{name: calculator, arguments: {expression: "64 * 2"}}]
