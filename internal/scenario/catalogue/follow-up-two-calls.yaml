format: 1
class: standard
ordinary: [chat, responses, messages, gemini, converse]
about: A second prompt follows an answer that took two calls in one reply.
good: Sends the earlier conversation once, with each call beside its result.
evidence:
  grade: reported
  urls:
    - https://github.com/anthropics/claude-code/issues/37672
    - https://developers.openai.com/api/docs/guides/conversation-state
    - https://platform.claude.com/docs/en/build-with-claude/working-with-messages
    - https://docs.aws.amazon.com/bedrock/latest/userguide/conversation-inference.html
    - https://ai.google.dev/gemini-api/docs/function-calling
control: parallel-calls-plain
prompt: What are 12 * 34 and 56 + 78?
turns:
  - calls:
      - {name: calculator, arguments: {expression: "12 * 34"}}
      - {name: calculator, arguments: {expression: "56 + 78"}}
then:
  - prompt: What did you work out?
    answer: A product and a sum.
