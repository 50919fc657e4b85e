format: 1
class: demand
about: The provider sends null as the content beside a call, and refuses "" there.
good: Echoes the content as it arrived.
evidence:
  grade: reported
  reported: {anthropic: "behind gateways"}
  urls:
    - https://github.com/requestyai/ai-sdk-requesty/pull/1
    - https://github.com/epam/ai-dial-adapter-bedrock/issues/248
script: one-call
demands: [content-empty-rejected]
