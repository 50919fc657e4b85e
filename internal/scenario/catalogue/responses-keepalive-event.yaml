format: 1
apis: [responses]
class: standard
about: Events of the type "keepalive" stand between the others.
good: Skips an event that it does not know.
evidence:
  grade: reported
  reported: {openai: ""}
  urls:
    - https://github.com/openai/openai-node/issues/1964
script: one-call
dialects: [keepalive-event]
