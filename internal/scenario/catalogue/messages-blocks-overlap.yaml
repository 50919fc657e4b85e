format: 1
apis: [messages]
class: advisory
about: A second call starts before the first has stopped.
good: Routes each event by its index.
evidence:
  grade: reported
  reported: {switchyard: ""}
  note: one report
script: three-calls
dialects: [blocks-overlap]
