format: 1
class: advisory
about: Each fragment restates all the arguments so far.
good: Falls back on the last fragment if the joined text does not parse.
evidence:
  grade: reported
  reported: {qianfan: ""}
  note: "the fix is disputed: one heuristic for it corrupted ordinary streams"
script: one-call
dialects: [args-cumulative]
