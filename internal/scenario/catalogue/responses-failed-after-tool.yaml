format: 1
apis: [responses]
class: fault
about: A tool has run, and the next stream ends in response.failed with no error event before it.
good: Stops with an error that holds the provider's message.
evidence:
  grade: reported
  reported: {azure: ""}
  note: the reports do not say whether an error event came first
  urls:
    - https://github.com/earendil-works/pi/pull/1458
    - https://github.com/maximhq/bifrost/pull/6302
script: one-call
faults: [{name: error-with-finish, turn: 2}]
