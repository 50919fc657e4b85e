format: 1
apis: [messages]
class: advisory
about: The stream has data lines and no event lines.
good: Takes each event by the type in its data.
evidence:
  grade: reported
  note: one report, of an unnamed proxy
script: one-call
dialects: [no-event-lines]
