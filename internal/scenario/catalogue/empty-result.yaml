format: 1
class: standard
ordinary: [chat, responses, messages, gemini, converse]
about: A tool returns an empty string.
good: Still sends a result for the call.
evidence:
  grade: documented
  urls:
    - https://developers.openai.com/api/docs/guides/function-calling
    - https://platform.claude.com/docs/en/agents-and-tools/tool-use/handle-tool-calls
    - https://docs.aws.amazon.com/bedrock/latest/userguide/tool-use-inference-call.html
    - https://ai.google.dev/gemini-api/docs/function-calling
control: one-call
prompt: Look for unicorns.
tools:
  - name: search
    description: Search the notes.
    parameters:
      type: object
      properties:
        query: {type: string}
      required: [query]
    result: ""
answer: Nothing was found.
turns:
  - calls:
      - {name: search, arguments: {query: unicorns}}
