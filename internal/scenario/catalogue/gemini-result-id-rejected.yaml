format: 1
apis: [gemini]
class: advisory
about: The call has no id, and the provider refuses a result that has one.
good: Sends no id of its own making.
evidence:
  grade: reported
  reported: {gemini: ""}
  note: not scored, because one endpoint did so, and recordings show others that accept such ids
  urls:
    - https://github.com/google-gemini/gemini-cli/issues/13972
script: one-call
demands: [result-id-rejected]
