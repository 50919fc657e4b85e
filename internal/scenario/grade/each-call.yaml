format: 1
class: standard
about: The model asks for each call that was named, alone in a conversation of its own.
good: Runs it once, with its arguments, and sends its result.
evidence:
  grade: documented
script: one-call
