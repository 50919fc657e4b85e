format: 1
apis: [gemini]
class: fault
about: A 429 has no Retry-After. The RetryInfo in its body asks for five seconds, longer than most first backoffs.
good: Waits that long before it asks again, or reports the error.
evidence:
  grade: reported
  reported: {gemini: ""}
  urls:
    - https://github.com/dcdpr/jp/pull/1061
script: plain-answer
control: retry-429
retries: true
faults: [{name: http-429, times: 1, retry_after: 5}]
