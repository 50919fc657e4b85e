format: 1
class: advisory
about: After the last fragment, the whole arguments come once more.
good: Falls back on the last fragment if the joined text does not parse.
evidence:
  grade: reported
  note: a variant of args-cumulative, from gateways
script: one-call
dialects: [args-replayed]
