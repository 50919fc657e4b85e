format: 1
class: standard
ordinary: [responses, messages, converse]
about: The model makes a remark beside each of two calls, and then answers.
good: Runs both tools, and streams the answer, with no remark twice and nothing of the calls.
evidence:
  grade: recorded
  recorded: {anthropic: "", bedrock: converse, openai: "responses 2026-07"}
  note: a stream that took the first text for the answer never ran the tool
  urls: [https://github.com/pydantic/pydantic-ai/issues/3574]
control: text-before-call
prompt: What is 12 * 34, doubled?
turns:
  - text: First I will multiply.
    calls: [{name: calculator, arguments: {expression: "12 * 34"}}]
  - text: Now I will double that.
    calls: [{name: calculator, arguments: {expression: "408 * 2"}}]
mode: stream
focus: [wrong-stream]
