format: 1
apis: [responses]
class: demand
about: The setting turns the store off, so an id alone is not found.
good: Sends whole items, with their encrypted content.
evidence:
  grade: reported
  reported: {openai: ""}
  urls:
    - https://github.com/can1357/oh-my-pi/issues/41
script: text-before-call
dialects: [reasoning-encrypted]
demands: [nothing-stored]
settings: {extra: {store: false}}
