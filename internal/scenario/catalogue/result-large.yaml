format: 1
class: standard
ordinary: [chat, responses, messages, gemini, converse]
about: A tool returns 128 KiB.
good: Sends the whole result, to its last word.
evidence:
  grade: documented
  urls:
    - https://developers.openai.com/api/docs/guides/function-calling
    - https://platform.claude.com/docs/en/agents-and-tools/tool-use/handle-tool-calls
    - https://docs.aws.amazon.com/bedrock/latest/userguide/tool-use-inference-call.html
    - https://ai.google.dev/gemini-api/docs/function-calling
control: one-call
prompt: Read the manuscript.
own_tools: true
tools:
  - name: read_manuscript
    description: Return the manuscript.
    parameters: {type: object, properties: {title: {type: string}}, required: [title]}
    result: "Chapter one. {{filler}} The end."
turns:
  - calls:
      - {name: read_manuscript, arguments: {title: Winter}}
answer: It repeats one sentence.
