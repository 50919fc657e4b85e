format: 1
class: standard
ordinary: [chat, responses, messages, gemini, converse]
about: Of two calls the first is slow, so that the results finish out of order where tools run side by side.
good: Waits for both, and pairs each result with its own call.
evidence:
  grade: documented
  urls:
    - https://developers.openai.com/api/docs/guides/function-calling
    - https://platform.claude.com/docs/en/agents-and-tools/tool-use/handle-tool-calls
    - https://docs.aws.amazon.com/bedrock/latest/userguide/tool-use-inference-call.html
    - https://ai.google.dev/gemini-api/docs/function-calling
control: parallel-calls-plain
prompt: Look for Lyon in the archive and in the index.
own_tools: true
tools:
  - name: search_archive
    description: Search the archive.
    parameters: {type: object, properties: {query: {type: string}}, required: [query]}
    result: The archive has 41 letters.
    delay_ms: 100
  - name: search_index
    description: Search the index.
    parameters: {type: object, properties: {query: {type: string}}, required: [query]}
    result: The index has 7 entries.
turns:
  - calls:
      - {name: search_archive, arguments: {query: Lyon}}
      - {name: search_index, arguments: {query: Lyon}}
