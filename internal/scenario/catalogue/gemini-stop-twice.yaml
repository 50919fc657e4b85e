format: 1
apis: [gemini]
class: dialect
about: The provider runs code of its own. That chunk has STOP, and the answer follows with another.
good: Reads to the end of the stream, and runs nothing.
evidence:
  grade: recorded
  recorded: {gemini: "2.5 Flash, with code execution"}
  urls:
    - https://github.com/0xPlaygrounds/rig/pull/2328
script: plain-answer
dialects: [stop-twice]
