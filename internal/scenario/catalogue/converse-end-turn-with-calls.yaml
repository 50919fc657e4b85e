format: 1
apis: [converse]
class: dialect
about: The reply has a call, but its stop reason is "end_turn".
good: Runs the call, going by the blocks.
evidence:
  grade: reported
  reported: {bedrock: "Claude, gpt-oss"}
  urls:
    - https://github.com/strands-agents/harness-sdk/issues/644
    - https://github.com/strands-agents/harness-sdk/pull/1827
    - https://github.com/maximhq/bifrost/issues/5206
script: one-call
dialects: [end-turn-with-calls]
