format: 1
apis: [messages]
class: standard
about: The stream has an event of a type that no client knows.
good: Skips it.
evidence:
  grade: documented
  note: the API asks its clients to expect new types of event
script: one-call
dialects: [unknown-event]
