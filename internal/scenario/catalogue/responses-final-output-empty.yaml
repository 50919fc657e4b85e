format: 1
apis: [responses]
class: dialect
about: The items are streamed, but the output in the last event is empty.
good: Takes every item that was streamed.
evidence:
  grade: reported
  reported: {bifrost: "", openai: "the Codex backend of ChatGPT"}
  note: Bifrost left out only the calls
  urls:
    - https://github.com/BerriAI/litellm/issues/41009
    - https://github.com/maximhq/bifrost/issues/1978
script: one-call
dialects: [final-output-empty]
