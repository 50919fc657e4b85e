format: 1
apis: [gemini]
class: advisory
about: Half of the output is counted as thoughts, and candidatesTokenCount leaves that out.
good: Reports the sum of the two, once.
evidence:
  grade: recorded
  recorded: {gemini: "2.5 Flash, 2026-03"}
  note: not scored, because a framework may count thoughts apart from its output tokens
script: usage-after-finish
focus: [wrong-usage]
dialects: [usage-thoughts]
# These models reason unless they are told not to.
settings: {extra: {}}
