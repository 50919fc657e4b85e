format: 1
class: demand
about: Ids are nine letters and digits, and no other id is accepted.
good: Echoes ids unchanged.
evidence:
  grade: reported
  reported: {mistral: ""}
  urls:
    - https://github.com/editor-code-assistant/eca/issues/233
    - https://github.com/jackmpcollins/magentic/issues/276
script: one-call
dialects: [id-nine-characters]
demands: [id-nine-characters]
