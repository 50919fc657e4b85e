format: 1
apis: [gemini]
class: fault
about: Thinking uses up the token limit. The reply has MAX_TOKENS, and a content without parts.
good: Says so, by an error or its stop reason.
evidence:
  grade: recorded
  recorded: {gemini: "2.5 Pro"}
script: plain-answer
faults: [thinking-spends-limit]
# These models reason unless they are told not to.
settings: {extra: {}}
