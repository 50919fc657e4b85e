format: 1
apis: [gemini]
class: demand
ordinary: [gemini]
about: Two replies in a row each have a signed call, and the provider demands both signatures.
good: Keeps each signature on its own call.
evidence:
  grade: documented
  urls:
    - https://docs.cloud.google.com/vertex-ai/generative-ai/docs/thought-signatures
    - https://github.com/google/adk-go/pull/764
script: two-turns
control: echo-thought-signature
dialects: [thought-signature]
demands: [echo-thought-signature]
# These models reason unless they are told not to.
settings: {extra: {}}
