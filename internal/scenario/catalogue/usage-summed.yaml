format: 1
class: standard
ordinary: [chat, responses, messages, gemini, converse]
about: A run takes two model calls, each with its own usage.
good: Reports the sum.
evidence:
  grade: documented
  recorded: {anthropic: "", bedrock: converse, gemini: generateContent, openai: "chat, responses"}
script: one-call
control: usage-after-finish
focus: [wrong-usage]
