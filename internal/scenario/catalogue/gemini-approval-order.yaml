format: 1
apis: [gemini]
class: standard
ordinary: [gemini]
about: Two calls of one tool have no ids. The first is approved, and the second refused, which takes no time.
good: Runs only the first, and sends both results in the order of their calls.
evidence:
  grade: recorded
  recorded: {gemini: "2.x, and most of 3.x"}
  note: the recorded calls needed no approval
  urls:
    - https://github.com/cloudwego/eino-ext/pull/652
script: approval-approved
control: approval-mixed
turns:
  - calls:
      - {name: refund, arguments: {order: A-17, euros: 12}, decision: approve}
      - {name: refund, arguments: {order: B-4, euros: 120}, decision: reject}
