format: 1
class: dialect
about: Comment lines stand between the events.
good: Skips them, and dispatches no empty event.
evidence:
  grade: recorded
  note: the reports are of gateways before Gemini's API
  recorded: {openrouter: "2026-04"}
  reported: {anthropic: "", llamacpp: "", xiaomi: ""}
  urls:
    - https://github.com/Wei-Shaw/sub2api/issues/7277
    - https://github.com/googleapis/go-genai/issues/903
script: one-call
dialects: [sse-comments]
