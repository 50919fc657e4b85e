format: 1
class: standard
ordinary: true
about: A run has three model replies and two tool runs.
good: Shows each of them once in its own trace.
evidence:
  grade: documented
script: two-turns
focus: [trace-mismatch]
