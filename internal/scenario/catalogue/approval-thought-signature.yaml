format: 1
class: demand
ordinary: [gemini]
about: A call must come back with its thought_signature, after a pause.
good: Keeps it unchanged.
evidence:
  grade: reported
  reported: {gemini: "3"}
  note: the last report is of the chat API, and has no pause
  urls:
    - https://github.com/microsoft/agent-framework/issues/7453
    - https://github.com/levante-hub/levante/issues/176
    - https://github.com/tinyhumansai/openhuman/issues/3548
    - https://docs.cloud.google.com/vertex-ai/generative-ai/docs/thought-signatures
script: approval-after-turn
control: echo-thought-signature
dialects: [thought-signature]
demands: [echo-thought-signature]
# These models reason unless they are told not to.
settings: {extra: {}}
