format: 1
class: standard
ordinary: [chat, responses, messages, gemini, converse]
about: A second prompt follows an answer that took a call.
good: Sends the earlier conversation once, with each call beside its result.
evidence:
  grade: documented
  urls:
    - https://developers.openai.com/api/docs/guides/conversation-state
    - https://platform.claude.com/docs/en/build-with-claude/working-with-messages
    - https://docs.aws.amazon.com/bedrock/latest/userguide/conversation-inference.html
    - https://ai.google.dev/gemini-api/docs/function-calling
control: one-call
prompt: What is 12 * 34?
turns:
  - calls: [{name: calculator, arguments: {expression: "12 * 34"}}]
then:
  - prompt: Now add 5 to that.
    turns:
      - calls: [{name: calculator, arguments: {expression: "408 + 5"}}]
