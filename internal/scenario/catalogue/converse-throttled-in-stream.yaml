format: 1
apis: [converse]
class: fault
about: The status is 200, and the stream then holds a throttlingException.
good: Stops with an error that holds the provider's message.
evidence:
  grade: documented
  urls:
    - https://docs.aws.amazon.com/bedrock/latest/APIReference/API_runtime_ConverseStream.html
    - https://github.com/vercel/ai/issues/19034
script: plain-answer
faults: [throttled-in-stream]
