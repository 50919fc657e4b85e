format: 1
apis: [gemini]
class: demand
ordinary: [gemini]
about: A second prompt follows a signed call and a signed answer. The provider refuses a signature that has changed.
good: Carries the signatures over unchanged, or leaves out those of finished turns.
evidence:
  grade: documented
  urls:
    - https://docs.cloud.google.com/vertex-ai/generative-ai/docs/thought-signatures
    - https://github.com/platberlitz/SillyBunny/pull/647
script: follow-up
control: echo-thought-signature
dialects: [thought-signature]
demands: [echo-thought-signature, signature-intact]
# These models reason unless they are told not to.
settings: {extra: {}}
