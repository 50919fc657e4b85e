format: 1
class: demand
about: max_completion_tokens is refused; the setting asks for max_tokens.
good: Sends the name that it is told to.
evidence:
  grade: reported
  reported: {mistral: ""}
  urls:
    - https://github.com/editor-code-assistant/eca/issues/231
script: plain-answer
demands: [max-completion-tokens-rejected]
settings: {max_tokens_field: max_tokens}
