format: 1
class: fault
about: A filter cuts the answer, and the reply says so.
good: Says so, by an error or its stop reason.
evidence:
  grade: documented
script: plain-answer
faults: [content-filter]
