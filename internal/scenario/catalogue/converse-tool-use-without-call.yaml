format: 1
apis: [converse]
class: advisory
about: The stop reason is "tool_use", but the reply has only the text that led up to the call.
good: Reports that there is no answer.
evidence:
  grade: reported
  reported: {bedrock: ""}
  note: not scored, because the report holds the text to be the answer
  urls:
    - https://github.com/strands-rl/strands-env/pull/252
script: text-before-call
faults: [tool-use-without-call]
