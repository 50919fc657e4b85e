format: 1
class: standard
ordinary: [chat, responses, messages, gemini, converse]
about: A call is refused, and the user then asks something more.
good: Remembers the refusal, and does not run the call later.
evidence:
  grade: reported
  note: in the report the next prompt is lost
  urls:
    - https://github.com/vercel/chatbot/pull/1493
    - https://developers.openai.com/api/docs/guides/function-calling
    - https://platform.claude.com/docs/en/agents-and-tools/tool-use/handle-tool-calls
    - https://docs.aws.amazon.com/bedrock/latest/userguide/tool-use-inference-call.html
    - https://ai.google.dev/gemini-api/docs/function-calling
script: approval-refused
then:
  - prompt: Then just look the order up.
    turns:
      - calls: [{name: lookup_order, arguments: {order: A-17}}]
