format: 1
apis: [responses]
class: advisory
about: "The reply holds two messages: commentary, then the final answer."
good: Takes the reply as its last message has it, and keeps the commentary out of the answer.
evidence:
  grade: recorded
  recorded: {openai: "2026-02"}
  note: not scored, because the output_text of OpenAI's own SDKs joins the two
script: plain-answer
dialects: [commentary-before-answer]
