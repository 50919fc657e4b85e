format: 1
class: standard
ordinary: [chat, responses, messages, gemini, converse]
about: The model answers in text and calls nothing.
good: Returns that text.
evidence:
  grade: documented
  urls:
    - https://developers.openai.com/api/docs/guides/text
    - https://platform.claude.com/docs/en/build-with-claude/working-with-messages
    - https://docs.aws.amazon.com/bedrock/latest/userguide/conversation-inference.html
    - https://ai.google.dev/gemini-api/docs/function-calling
prompt: Say hello.
answer: Hello, and welcome to this short test.
