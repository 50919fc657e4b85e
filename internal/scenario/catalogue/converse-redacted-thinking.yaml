format: 1
apis: [converse]
class: standard
about: Two blocks of redacted reasoning, which is bytes, stand before a call.
good: Keeps each block, with the same bytes.
evidence:
  grade: recorded
  recorded: {bedrock: "Claude"}
  note: recorded before an answer; a history with no reasoning at all is accepted here
  urls:
    - https://github.com/earendil-works/pi/pull/8314
script: one-call
dialects: [redacted-thinking]
demands: [thinking-unchanged]
settings: {max_tokens: 2048, extra: {additionalModelRequestFields: {thinking: {type: enabled, budget_tokens: 1024}}}}
