format: 1
class: standard
ordinary: [chat, responses, messages, gemini, converse]
about: An answer is streamed, and on some APIs its last events repeat the whole text.
good: Gives a streaming caller each piece once.
evidence:
  grade: documented
  note: a bridge for ADK passed on the closing event too, so the page showed both
  urls:
    - https://github.com/ag-ui-protocol/ag-ui/pull/810
    - https://developers.openai.com/api/docs/guides/text
    - https://platform.claude.com/docs/en/build-with-claude/working-with-messages
    - https://docs.aws.amazon.com/bedrock/latest/userguide/conversation-inference.html
    - https://ai.google.dev/gemini-api/docs/function-calling
script: plain-answer
mode: stream
focus: [wrong-stream]
