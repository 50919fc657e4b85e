format: 1
class: advisory
about: Two calls in one reply have the same id.
good: Runs and answers both.
evidence:
  grade: reported
  note: one report, whose dump spans several messages
script: parallel-calls-plain
dialects: [id-duplicate-in-turn]
focus: [lost-call]
