format: 1
class: fault
about: "The provider answers 400: the context is full."
good: Stops with an error that holds the provider's message.
evidence:
  grade: recorded
  apis: [chat, responses, messages, gemini, converse]
  recorded: {anthropic: "", deepseek: "", ollama: "", openai: ""}
  reported: {bedrock: ""}
  urls:
    - https://github.com/aws-samples/assessment-generator/issues/2
script: plain-answer
faults: [context-overflow]
