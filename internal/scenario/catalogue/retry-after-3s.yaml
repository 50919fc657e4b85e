format: 1
apis: [chat, responses, messages]
class: fault
about: A 429 asks for a wait of three seconds, which is longer than most first backoffs.
good: Waits that long before it asks again, or reports the error.
evidence:
  grade: reported
  apis: [chat, responses, messages]
  note: clients retried sooner than the header asked; it follows from HTTP
  urls:
    - https://github.com/earendil-works/pi/issues/9595
    - https://github.com/tinyhumansai/openhuman/issues/6504
script: plain-answer
control: retry-429
retries: true
faults: [{name: http-429, times: 1, retry_after: 3}]
