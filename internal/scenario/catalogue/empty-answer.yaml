format: 1
class: fault
about: The reply has no text and no calls, and ends as an ordinary answer does.
good: Reports that there is no answer.
evidence:
  grade: reported
  reported: {anthropic: "after a tool's result", lmstudio: "0.4.6"}
  urls:
    - https://github.com/lmstudio-ai/lmstudio-bug-tracker/issues/1602
    - https://github.com/spacedriveapp/spacebot/pull/171
script: plain-answer
turns:
  - text: ""
