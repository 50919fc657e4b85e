format: 1
class: demand
about: A call must come back with its thought_signature, after a pause.
good: Keeps it unchanged.
evidence:
  grade: reported
  reported: {gemini: "3"}
  urls:
    - https://github.com/0xsline/OpenChatCut/issues/6
    - https://github.com/open-webui/computer/issues/224
script: approval-approved
control: echo-thought-signature
dialects: [thought-signature]
demands: [echo-thought-signature]
# These models reason unless they are told not to.
settings: {extra: {}}
