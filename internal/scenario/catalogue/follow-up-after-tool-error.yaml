format: 1
class: standard
ordinary: [chat, responses, messages, gemini, converse]
about: A second prompt follows an answer in which a tool failed.
good: Sends the earlier conversation once, with each call beside its result.
evidence:
  grade: documented
  urls:
    - https://developers.openai.com/api/docs/guides/conversation-state
    - https://platform.claude.com/docs/en/build-with-claude/working-with-messages
    - https://docs.aws.amazon.com/bedrock/latest/userguide/conversation-inference.html
    - https://ai.google.dev/gemini-api/docs/function-calling
control: follow-up
prompt: What is 1 / 0?
turns:
  - calls: [{name: calculator, arguments: {expression: "1 / 0"}}]
answer: That has no value.
then:
  - prompt: Then divide by 4 instead.
    turns:
      - calls: [{name: calculator, arguments: {expression: "1 / 4"}}]
