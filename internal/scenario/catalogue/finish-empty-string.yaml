format: 1
class: dialect
about: Chunks have "" as their finish reason where null belongs.
good: Reads "" as none.
evidence:
  grade: reported
  reported: {ollama: "2024", sglang: "0.4"}
  urls:
    - https://github.com/ollama/ollama/issues/4357
    - https://github.com/sgl-project/sglang/issues/3912
script: one-call
dialects: [finish-empty-string]
