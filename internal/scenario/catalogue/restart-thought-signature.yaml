format: 1
class: demand
ordinary: [gemini]
about: A call must come back with its thought_signature, after a restart.
good: Keeps it unchanged.
evidence:
  grade: reported
  reported: {gemini: "3"}
  note: the last report is of the chat API, and has no restart
  urls:
    - https://github.com/vercel/ai/issues/15550
    - https://github.com/tinyhumansai/openhuman/issues/3548
    - https://docs.cloud.google.com/vertex-ai/generative-ai/docs/thought-signatures
script: restart-approved
control: approval-thought-signature
dialects: [thought-signature]
demands: [echo-thought-signature]
# These models reason unless they are told not to.
settings: {extra: {}}
