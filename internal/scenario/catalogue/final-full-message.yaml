format: 1
class: advisory
about: The last chunk of a stream has no delta, but the whole message once more.
good: Returns the text once.
evidence:
  grade: constructed
script: plain-answer
dialects: [final-full-message]
