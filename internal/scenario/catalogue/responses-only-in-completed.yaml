format: 1
apis: [responses]
class: advisory
about: The arguments are empty in every event but the last.
good: Reads the arguments from the last event.
evidence:
  grade: reported
  reported: {openrouter: ""}
  note: not scored, because it rests on one pull request that was not merged
script: one-call
dialects: [only-in-completed]
