format: 1
apis: [gemini]
class: demand
ordinary: [gemini]
about: A signed call stands beside an unsigned one that needs approval. Both must come back as one turn after the pause.
good: Keeps the signature, and the two calls together.
evidence:
  grade: documented
  note: the report has no pause
  urls:
    - https://docs.cloud.google.com/vertex-ai/generative-ai/docs/thought-signatures
    - https://github.com/googleapis/js-genai/issues/1275
script: approval-after-sibling
control: gemini-first-call-signed
dialects: [thought-signature]
demands: [echo-thought-signature]
# These models reason unless they are told not to.
settings: {extra: {}}
