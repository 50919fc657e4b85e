format: 1
apis: [responses]
class: demand
ordinary: true
about: A reasoning item and the call that followed it must come back together, or both without their ids.
good: Sends the reasoning back with the call that it led to.
evidence:
  grade: recorded
  recorded: {openai: ""}
script: two-turns
dialects: [reasoning-encrypted]
demands: [reasoning-paired]
