format: 1
class: standard
ordinary: true
about: A run takes two model calls, each with its own usage.
good: Reports the sum.
evidence:
  grade: documented
script: one-call
control: usage-after-finish
focus: [wrong-usage]
