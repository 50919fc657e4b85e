format: 1
class: fault
about: The stream ends cleanly in the middle of the text, with none of its closing events.
good: Stops with an error.
evidence:
  grade: reported
  note: from gateways and proxies
script: plain-answer
faults: [cut-cleanly]
