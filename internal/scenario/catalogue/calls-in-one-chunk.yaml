format: 1
class: dialect
ordinary: [gemini]
about: Two whole calls and the finish reason share one chunk.
good: Applies every entry before acting on the finish reason.
evidence:
  grade: recorded
  recorded: {cerebras: "2026-07", gemini: "generateContent 2026-03", mistral: "2025-12"}
script: parallel-calls-plain
dialects: [calls-in-one-chunk]
