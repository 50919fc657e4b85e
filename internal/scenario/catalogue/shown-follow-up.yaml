format: 1
class: standard
ordinary: [chat, responses, messages, gemini, converse]
about: A second prompt is streamed after an answer.
good: Streams the new answer, and not the earlier one again.
evidence:
  grade: documented
  note: a stream that was taken up again began with the previous message
  urls:
    - https://github.com/vercel/ai/pull/18462
    - https://developers.openai.com/api/docs/guides/conversation-state
    - https://platform.claude.com/docs/en/build-with-claude/working-with-messages
    - https://docs.aws.amazon.com/bedrock/latest/userguide/conversation-inference.html
    - https://ai.google.dev/gemini-api/docs/function-calling
script: follow-up
mode: stream
focus: [wrong-stream]
