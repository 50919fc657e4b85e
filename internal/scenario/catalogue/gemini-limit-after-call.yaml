format: 1
apis: [gemini]
class: fault
about: The token limit ends the reply after one whole call of two. Of the second there is no trace.
good: Runs the whole call and goes on, or says that the reply was cut.
evidence:
  grade: reported
  reported: {gemini: ""}
  urls:
    - https://github.com/NousResearch/hermes-agent/pull/43478
script: parallel-calls-plain
faults: [length]
