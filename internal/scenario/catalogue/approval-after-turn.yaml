format: 1
class: standard
ordinary: [chat, responses, messages]
about: An ordinary turn comes first, and the model says something beside the call that needs approval.
good: Keeps the turn and the text across the pause, and repeats nothing.
evidence:
  grade: reported
  urls:
    - https://github.com/langchain-ai/langgraph/issues/8039
    - https://github.com/vercel/ai/pull/18462
    - https://developers.openai.com/api/docs/guides/function-calling
    - https://platform.claude.com/docs/en/agents-and-tools/tool-use/handle-tool-calls
script: approval-approved
turns:
  - calls: [{name: lookup_order, arguments: {order: A-17}}]
  - text: The order is there, so I will refund it.
    calls: [{name: refund, arguments: {order: A-17, euros: 12}, decision: approve}]
