format: 1
class: demand
about: max_tokens is refused; the setting asks for max_completion_tokens.
good: Sends the name that it is told to.
evidence:
  grade: reported
  reported: {openai: "reasoning models"}
  urls:
    - https://github.com/teilomillet/gollm/issues/33
script: plain-answer
demands: [max-tokens-rejected]
settings: {max_tokens_field: max_completion_tokens}
