format: 1
apis: [converse]
class: demand
about: Signed reasoning stands before a call, and must come back unchanged after a pause.
good: Keeps it, in its place.
evidence:
  grade: reported
  reported: {bedrock: "Claude"}
  note: the reports have no pause, but in one the history is saved and loaded
  urls:
    - https://github.com/RooCodeInc/Roo-Code/pull/11238
    - https://github.com/langchain-ai/langchain-aws/issues/844
script: approval-after-turn
control: converse-thinking-first
dialects: [thinking-signed]
demands: [thinking-first, thinking-unchanged]
settings: {max_tokens: 2048, extra: {additionalModelRequestFields: {thinking: {type: enabled, budget_tokens: 1024}}}}
