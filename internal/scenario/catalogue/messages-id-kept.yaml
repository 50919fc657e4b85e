format: 1
apis: [messages]
class: advisory
about: Call ids hold dots and colons, and the provider takes them back only in that form.
good: Echoes ids as they came.
evidence:
  grade: reported
  reported: {kimi: ""}
  note: not scored, because Anthropic refuses such ids, so a client must know its provider
script: one-call
dialects: [id-with-punctuation]
demands: [id-kept]
