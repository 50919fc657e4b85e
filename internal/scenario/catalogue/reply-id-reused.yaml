format: 1
edition: 2
class: advisory
about: Every reply has the same id.
good: Takes each reply for a new message.
evidence:
  grade: constructed
script: one-call
dialects: [reply-id-reused]
