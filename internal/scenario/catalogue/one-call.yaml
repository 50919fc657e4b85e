format: 1
class: standard
ordinary: [chat, responses, messages, gemini, converse]
about: The model calls one tool, then answers.
good: Runs it once, sends the result back under its id, and returns the answer.
evidence:
  grade: documented
  urls:
    - https://developers.openai.com/api/docs/guides/function-calling
    - https://platform.claude.com/docs/en/agents-and-tools/tool-use/handle-tool-calls
    - https://docs.aws.amazon.com/bedrock/latest/userguide/tool-use-inference-call.html
    - https://ai.google.dev/gemini-api/docs/function-calling
control: plain-answer
prompt: What is 12 * 34?
turns:
  - calls:
      - {name: calculator, arguments: {expression: "12 * 34"}}
