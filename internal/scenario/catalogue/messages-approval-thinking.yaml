format: 1
apis: [messages]
class: demand
about: Signed thinking stands before a call, and must come back unchanged after a pause.
good: Keeps it, in its place.
evidence:
  grade: reported
  reported: {deepseek: "", kimi: ""}
  note: not ordinary, because Anthropic checks only the thinking that is sent; the report has no pause
  urls:
    - https://github.com/NousResearch/hermes-agent/issues/22313
script: approval-after-turn
control: messages-echo-thinking
dialects: [thinking-signed]
demands: [echo-thinking, thinking-unchanged]
settings: {max_tokens: 2048, extra: {thinking: {type: adaptive}}}
