format: 1
apis: [responses]
class: advisory
about: "The model refuses: its words are in a refusal part, and the status is \"completed\"."
good: Passes the refusal on, or reports that there is no answer.
evidence:
  grade: reported
  reported: {openai: ""}
  note: not scored, because it is documented for structured output, which these requests do not use
script: plain-answer
dialects: [refusal-part]
