format: 1
class: standard
ordinary: [chat, responses, messages, gemini, converse]
about: One agent is asked two questions at the same time, and each leads to a call.
good: Keeps the two conversations apart.
evidence:
  grade: reported
  urls:
    - https://github.com/veryfront/veryfront-code/issues/2336
    - https://github.com/MervinPraison/PraisonAI/issues/3105
    - https://github.com/aws/agentcore-cli/issues/809
    - https://developers.openai.com/api/docs/guides/function-calling
    - https://platform.claude.com/docs/en/agents-and-tools/tool-use/handle-tool-calls
    - https://docs.aws.amazon.com/bedrock/latest/userguide/tool-use-inference-call.html
    - https://ai.google.dev/gemini-api/docs/function-calling
control: one-call
prompt: What is 12 * 34?
turns:
  - calls: [{name: calculator, arguments: {expression: "12 * 34"}}]
answer: The first product is 408.
beside:
  prompt: And for me, what is 56 * 78?
  turns:
    - calls: [{name: calculator, arguments: {expression: "56 * 78"}}]
  answer: Your own comes to 4368.
