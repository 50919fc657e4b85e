format: 1
class: fault
about: The provider answers 429, because the quota is used up.
good: Stops with an error that holds the provider's message, and sends nothing more while retries are off.
evidence:
  grade: reported
  apis: [chat, responses, messages, gemini, converse]
  reported: {anthropic: "", bedrock: converse, gemini: generateContent, openai: ""}
  urls:
    - https://github.com/langchain-ai/langchainjs/issues/1929
    - https://github.com/can1357/oh-my-pi/pull/5418
    - https://github.com/minorun365/agent-book/issues/29
    - https://github.com/diegosouzapw/OmniRoute/issues/9504
script: plain-answer
faults: [quota-429]
