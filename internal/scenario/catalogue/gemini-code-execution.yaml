format: 1
apis: [gemini]
class: standard
about: The provider runs code of its own. The code and its result stand before the call and before the answer.
good: Runs only the call, and keeps the code out of the answer.
evidence:
  grade: recorded
  recorded: {gemini: "2.5 Flash"}
  note: not ordinary, because a client must ask for it; the recording has no call beside the code
script: one-call
dialects: [code-execution]
