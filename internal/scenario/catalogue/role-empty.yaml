format: 1
class: dialect
about: Each chunk has the role "", in place of "assistant".
good: Reads an empty role as none.
evidence:
  grade: reported
  reported: {minimax: "2026-02"}
  urls:
    - https://github.com/MiniMax-AI/MiniMax-M2.5/issues/2
script: one-call
dialects: [role-empty]
