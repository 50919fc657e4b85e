format: 1
apis: [gemini]
class: demand
ordinary: [gemini]
about: Of two calls only the first is signed, and the provider demands a signature on the first call of each turn.
good: Sends both back as one turn, and both results as the next.
evidence:
  grade: recorded
  recorded: {gemini: "2.5 Pro, 3.1 Pro, 2026-03"}
  urls:
    - https://github.com/googleapis/js-genai/issues/1275
    - https://docs.cloud.google.com/vertex-ai/generative-ai/docs/thought-signatures
script: parallel-calls-plain
control: echo-thought-signature
dialects: [thought-signature]
demands: [echo-thought-signature]
# These models reason unless they are told not to.
settings: {extra: {}}
