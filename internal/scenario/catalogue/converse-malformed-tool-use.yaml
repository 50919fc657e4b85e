format: 1
apis: [converse]
class: fault
about: The model fails to make its call. The reply has only text, and the stop reason "malformed_tool_use".
good: Says so, by an error or its stop reason.
evidence:
  grade: reported
  reported: {bedrock: "Nova"}
  urls:
    - https://github.com/vercel/ai/issues/16926
    - https://github.com/agentjido/req_llm/pull/1033
script: text-before-call
faults: [malformed-tool-use]
