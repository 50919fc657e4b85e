format: 1
class: fault
about: After some text, an event holds an error and the stream ends.
good: Stops with an error that holds the provider's message.
evidence:
  grade: recorded
  apis: [chat, responses, messages, gemini, converse]
  recorded: {dashscope: "", openai: responses, openrouter: "2026-05"}
  reported: {anthropic: "", bedrock: "", gemini: "generateContent, as bare JSON", llamacpp: ""}
  urls:
    - https://github.com/karthink/gptel/pull/1512
    - https://github.com/vercel/ai/issues/17124
    - https://github.com/maximhq/bifrost/pull/5262
script: plain-answer
faults: [error-in-stream]
tries: 3
