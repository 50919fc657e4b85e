format: 1
class: standard
ordinary: [responses, messages, converse]
about: The model says something, then calls a tool in the same reply.
good: Runs the tool, and keeps the text in the history.
evidence:
  grade: recorded
  recorded: {anthropic: "", bedrock: converse, openai: "responses 2026-07"}
  note: no recording of OpenAI's chat completions has text beside a call
script: one-call
turns:
  - text: Let me work that out.
    calls:
      - {name: calculator, arguments: {expression: "12 * 34"}}
