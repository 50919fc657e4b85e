format: 1
apis: [messages]
class: demand
about: A call's id may hold only letters, digits, "_" and "-".
good: Puts no other character into an id.
evidence:
  grade: reported
  reported: {anthropic: ""}
  urls:
    - https://github.com/maximhq/bifrost/issues/5097
script: parallel-calls-plain
demands: [id-pattern]
