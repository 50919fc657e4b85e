format: 1
class: dialect
about: A chunk has a choice with filter results and no delta.
good: Allows an absent delta.
evidence:
  grade: reported
  reported: {azure: ""}
  urls:
    - https://github.com/openai/openai-python/issues/1677
    - https://github.com/microsoft/autogen/issues/6465
script: plain-answer
dialects: [azure-async-filter]
