format: 1
apis: [gemini]
class: fault
about: The answer stops half-way, with the finish reason RECITATION.
good: Says so, by an error or its stop reason.
evidence:
  grade: reported
  reported: {gemini: ""}
  urls:
    - https://github.com/epam/ai-dial-adapter-vertexai/issues/85
    - https://github.com/topcheer/ggcode/issues/232
script: plain-answer
faults: [recitation]
