format: 1
class: fault
about: The reply has no text and no calls, and ends as an ordinary answer does.
good: Reports that there is no answer.
evidence:
  grade: reported
  reported: {lmstudio: "", particle: "deepseek-v4.1-flash"}
script: plain-answer
turns:
  - text: ""
