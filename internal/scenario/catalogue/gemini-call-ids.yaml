format: 1
apis: [gemini]
class: standard
ordinary: [gemini]
about: Three calls of one tool each have an id, as newer models send them.
good: Runs all three, and pairs each result with its own call.
evidence:
  grade: recorded
  recorded: {gemini: "3.1 Pro, 2026-03"}
  urls:
    - https://github.com/cloudwego/eino-ext/pull/984
script: three-calls
dialects: [call-ids]
