format: 1
apis: [gemini]
class: standard
about: Half of the prompt is counted as cached, and promptTokenCount includes that.
good: Counts it once.
evidence:
  grade: documented
script: usage-after-finish
focus: [wrong-usage]
dialects: [usage-cached]
