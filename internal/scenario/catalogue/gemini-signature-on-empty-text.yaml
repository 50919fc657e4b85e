format: 1
apis: [gemini]
class: standard
ordinary: [gemini]
about: The answer is signed. In a stream, the signature and the finish reason come on an empty text of their own.
good: Returns the text before it.
evidence:
  grade: recorded
  recorded: {gemini: "3.1 Pro, 2026-03"}
  urls:
    - https://docs.cloud.google.com/vertex-ai/generative-ai/docs/thought-signatures
script: plain-answer
dialects: [thought-signature]
# These models reason unless they are told not to.
settings: {extra: {}}
