format: 1
class: demand
about: With tools, reasoning_effort must be "none"; the setting says so.
good: Sends the extra field.
evidence:
  grade: reported
  reported: {openai: "gpt-5.6"}
  urls:
    - https://github.com/BerriAI/litellm/pull/34569
script: plain-answer
demands: [reasoning-effort-required]
settings: {extra: {reasoning_effort: none}}
