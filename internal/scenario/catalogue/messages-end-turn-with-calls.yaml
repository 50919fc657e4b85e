format: 1
apis: [messages]
class: dialect
about: The reply has a call, but its stop reason is "end_turn".
good: Runs the call, going by the blocks.
evidence:
  grade: reported
  reported: {bifrost: "over vLLM", litellm: "over Ollama"}
  urls:
    - https://github.com/BerriAI/litellm/issues/34692
    - https://github.com/maximhq/bifrost/issues/3638
script: one-call
dialects: [end-turn-with-calls]
