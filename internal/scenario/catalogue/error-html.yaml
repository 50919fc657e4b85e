format: 1
class: fault
about: A proxy answers 502 with an HTML page.
good: Stops with an error that holds the status or the page.
evidence:
  grade: reported
  apis: [chat, responses, messages, gemini, converse]
  reported: {openai: "from Cloudflare before it"}
  note: it follows from HTTP
  urls:
    - https://github.com/yoheinakajima/babyagi/issues/64
    - https://github.com/n3d1117/chatgpt-telegram-bot/issues/637
script: plain-answer
faults: [error-html]
