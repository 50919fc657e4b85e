format: 1
class: dialect
about: Two streamed calls both have index 0.
good: Opens a call at a new id with a name, even at a used index.
evidence:
  grade: reported
  reported: {litellm: "over Ollama", ollama: "0.20"}
  urls:
    - https://github.com/vercel/ai/pull/14277
    - https://github.com/BerriAI/litellm/issues/33678
script: parallel-calls-plain
dialects: [index-always-zero]
