format: 1
class: standard
ordinary: [chat, responses, messages, gemini, converse]
about: The reply reports its tokens; in a stream the count comes last, after all the text.
good: Reads to the end, and reports them.
evidence:
  grade: recorded
  recorded:
    anthropic: ""
    azure: "2026-06"
    bedrock: converse
    gemini: generateContent
    llamacpp: "2025-11"
    ollama: "2026-06"
    openai: chat 2025-08, responses
    xai: "2026-03"
script: plain-answer
focus: [wrong-usage]
