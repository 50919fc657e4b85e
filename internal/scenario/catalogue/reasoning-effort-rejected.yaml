format: 1
class: demand
about: reasoning_effort is refused; the setting drops it.
good: Sends no such field.
evidence:
  grade: reported
  reported: {gemini: "2.5 Pro and 3", openai: "gpt-5.4 with tools"}
  note: Gemini refuses only the value "none"
  urls:
    - https://github.com/HKUDS/DeepTutor/issues/734
    - https://github.com/openai/openai-openapi/issues/541
script: plain-answer
demands: [reasoning-effort-rejected]
settings: {extra: {}}
