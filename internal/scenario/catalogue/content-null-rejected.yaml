format: 1
class: demand
about: The provider sends "" as the content beside a call, and refuses null there.
good: Echoes the content as it arrived.
evidence:
  grade: reported
  reported: {cloudflare: "", ollama: ""}
  urls:
    - https://github.com/we-promise/sure/pull/467
    - https://github.com/pydantic/pydantic-ai/issues/5206
script: one-call
dialects: [content-empty-with-calls]
demands: [content-null-rejected]
