format: 1
class: advisory
about: Every reply has the same id.
good: Takes each reply for a new message.
evidence:
  grade: constructed
script: one-call
dialects: [reply-id-reused]
