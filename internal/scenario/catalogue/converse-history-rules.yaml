format: 1
apis: [converse]
class: demand
about: A history must start with the user, give each failed result some content, and come with tools if it has calls.
good: Sends the error as text, and the tools with every request.
evidence:
  grade: reported
  reported: {bedrock: ""}
  urls:
    - https://github.com/pydantic/pydantic-ai/issues/4495
    - https://github.com/aws-samples/sample-multi-agent-orchestration-chat-on-agentcore/issues/15
    - https://github.com/langgenius/dify/issues/17545
script: follow-up-after-tool-error
demands: [user-first, error-result-not-empty, tool-config-required]
