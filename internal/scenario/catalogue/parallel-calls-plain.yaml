format: 1
class: standard
ordinary: [chat, responses, messages, gemini, converse]
about: The model asks for two tools in one reply, one after the other.
good: Keeps a buffer for each call and runs both.
evidence:
  grade: recorded
  recorded:
    anthropic: ""
    bedrock: converse
    gemini: generateContent
    openai: "chat 2025-08, responses"
    together: "2026-05"
    zai: "2026-03"
control: one-call
prompt: What is 1873 * 42, and what is the current UTC time?
turns:
  - calls:
      - {name: calculator, arguments: {expression: "1873 * 42"}}
      - {name: now_utc}
