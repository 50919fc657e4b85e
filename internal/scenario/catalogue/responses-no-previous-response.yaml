format: 1
edition: 2
apis: [responses]
class: demand
about: previous_response_id is refused.
good: Sends the whole history in each request.
evidence:
  grade: reported
  reported: {llamacpp: "", openai: "zero data retention"}
script: two-turns
demands: [no-previous-response]
