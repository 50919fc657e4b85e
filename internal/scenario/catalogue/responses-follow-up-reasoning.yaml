format: 1
apis: [responses]
class: demand
ordinary: true
about: A second prompt follows a call with reasoning, and the provider demands that reasoning back.
good: Carries the reasoning over to the next prompt.
evidence:
  grade: recorded
  recorded: {openai: ""}
script: follow-up
control: responses-reasoning-paired
dialects: [reasoning-encrypted]
demands: [reasoning-paired]
