format: 1
class: fault
about: The reply has no text and no calls, and ends as an ordinary answer does.
good: Reports that there is no answer.
evidence:
  grade: reported
  apis: [chat, responses, messages, gemini]
  reported:
    anthropic: "after a tool's result"
    bedrock: "responses, after a tool's result"
    gemini: generateContent
    lmstudio: "0.4.6"
  note: on Responses, its report holds an empty reply after a result to be a normal end
  urls:
    - https://github.com/lmstudio-ai/lmstudio-bug-tracker/issues/1602
    - https://github.com/spacedriveapp/spacebot/pull/171
    - https://github.com/BerriAI/litellm/pull/40200
    - https://github.com/AstrBotDevs/AstrBot/pull/6735
script: plain-answer
turns:
  - text: ""
