format: 1
class: dialect
about: Each fragment of a call repeats its name.
good: Ignores a name that it already holds.
evidence:
  grade: reported
  reported: {fireworks: "", nvidia: "with MiniMax"}
  urls:
    - https://github.com/SillyTavern/SillyTavern/pull/5948
    - https://github.com/NousResearch/hermes-agent/pull/11984
script: one-call
dialects: [name-repeated]
