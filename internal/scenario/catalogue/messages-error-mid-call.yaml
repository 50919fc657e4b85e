format: 1
apis: [messages]
class: fault
about: In the middle of a call's input, an error event ends the stream.
good: Runs nothing, and stops with an error.
evidence:
  grade: reported
  reported: {anthropic: ""}
  note: the report holds no capture
  urls:
    - https://github.com/brightwave-inc/tidebreak/pull/1122
script: one-call
faults: [error-in-stream]
tries: 3
