format: 1
class: dialect
about: Two streamed calls have no index.
good: Opens a call at each new id.
evidence:
  grade: reported
  reported: {gemini: "", ollama: "2024"}
  urls:
    - https://github.com/THU-MAIC/OpenMAIC/issues/1556
    - https://github.com/ollama/ollama/issues/7881
script: parallel-calls-plain
dialects: [index-missing]
