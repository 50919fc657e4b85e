format: 1
apis: [gemini]
class: demand
about: Over two prompts, the provider demands a user's turn before each call and at the end, and all results in one turn.
good: Sends the history in that shape.
evidence:
  grade: reported
  reported: {gemini: ""}
  note: the rule on the last turn is reported of 3.6 Flash and later
  urls:
    - https://github.com/google-gemini/gemini-cli/issues/4217
    - https://github.com/google-gemini/gemini-cli/issues/11814
    - https://github.com/anomalyco/opencode/issues/45359
script: follow-up-two-calls
demands: [every-call-answered, call-follows-user, user-speaks-last]
