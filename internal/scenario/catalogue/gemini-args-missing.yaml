format: 1
apis: [gemini]
class: dialect
about: A call of a tool without parameters has no args.
good: Runs it with {}.
evidence:
  grade: documented
  note: the field is optional; it was recorded only with streamed arguments, which a client must ask for
script: no-arguments
dialects: [args-missing]
