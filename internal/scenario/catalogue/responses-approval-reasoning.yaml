format: 1
apis: [responses]
class: demand
ordinary: [responses]
about: A reasoning item and its call must come back together after a pause, or both without their ids.
good: Keeps the two together, or drops the reasoning and the ids.
evidence:
  grade: recorded
  recorded: {openai: ""}
  note: the rule was recorded, but not across a pause
  urls:
    - https://developers.openai.com/api/docs/guides/function-calling
script: approval-after-turn
control: responses-reasoning-paired
dialects: [reasoning-encrypted]
demands: [reasoning-paired]
settings: {extra: {reasoning_effort: low}}
