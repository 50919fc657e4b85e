format: 1
class: dialect
about: No space follows "data:".
good: Treats the space as optional.
evidence:
  grade: reported
  apis: [chat, responses, messages]
  reported: {kimi: "Kimi Code"}
  urls:
    - https://github.com/nullclaw/nullclaw/pull/509
    - https://github.com/djinnos/djinn/pull/756
script: plain-answer
dialects: [sse-no-space]
