format: 1
class: demand
ordinary: [gemini]
about: A call must come back with its thought_signature, which in chat stands in extra_content.
good: Echoes it unchanged.
evidence:
  grade: reported
  reported: {gemini: "3"}
  urls:
    - https://github.com/0xsline/OpenChatCut/issues/6
    - https://github.com/open-webui/computer/issues/224
    - https://docs.cloud.google.com/vertex-ai/generative-ai/docs/thought-signatures
script: one-call
dialects: [thought-signature]
demands: [echo-thought-signature]
# These models reason unless they are told not to.
settings: {extra: {}}
