format: 1
apis: [responses]
class: demand
about: previous_response_id is refused.
good: Sends the whole history in each request.
evidence:
  grade: reported
  reported: {openai: "zero data retention"}
  urls:
    - https://github.com/can1357/oh-my-pi/issues/2341
script: two-turns
demands: [no-previous-response]
