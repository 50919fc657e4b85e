format: 1
apis: [messages]
class: demand
about: Signed thinking stands before a call, and must come back unchanged after a restart.
good: Keeps it, in its place.
evidence:
  grade: reported
  reported: {deepseek: "", kimi: ""}
  note: not ordinary, because Anthropic checks only the thinking that is sent
  urls:
    - https://github.com/NousResearch/hermes-agent/issues/22313
    - https://github.com/openclaw/openclaw/issues/120596
    - https://github.com/anthropics/claude-code/issues/63475
script: restart-approved
control: messages-approval-thinking
dialects: [thinking-signed]
demands: [echo-thinking, thinking-unchanged]
settings: {max_tokens: 2048, extra: {thinking: {type: adaptive}}}
