format: 1
class: advisory
about: The text is in the first choice and the call in a second.
good: Merges the choices.
evidence:
  grade: reported
  reported: {copilot: ""}
  note: the shape is inferred from a report's title
script: text-before-call
dialects: [calls-in-second-choice]
