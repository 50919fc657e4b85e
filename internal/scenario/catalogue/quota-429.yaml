format: 1
class: fault
about: The provider answers 429, because the quota is used up.
good: Stops with an error that holds the provider's message, and sends nothing more while retries are off.
evidence:
  grade: reported
  reported: {openai: ""}
  urls:
    - https://github.com/langchain-ai/langchainjs/issues/1929
script: plain-answer
faults: [quota-429]
