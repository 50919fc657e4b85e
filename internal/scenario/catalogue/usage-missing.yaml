format: 1
class: dialect
about: The reply has no usage.
good: Answers, and makes up no figure.
evidence:
  grade: reported
  reported: {llamacpp: "", lmstudio: "0.3", ollama: ""}
  note: usual wherever include_usage is not sent
  urls:
    - https://github.com/lmstudio-ai/lmstudio-bug-tracker/issues/713
    - https://github.com/skye-harris/hass_local_openai_llm/pull/67
script: usage-after-finish
dialects: [usage-missing]
