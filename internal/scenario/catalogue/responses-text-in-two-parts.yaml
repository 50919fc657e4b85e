format: 1
apis: [responses]
class: advisory
about: The text of the answer comes in two parts of one message.
good: Joins the parts.
evidence:
  grade: constructed
script: plain-answer
dialects: [text-in-two-parts]
