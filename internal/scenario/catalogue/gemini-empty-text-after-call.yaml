format: 1
apis: [gemini]
class: demand
ordinary: [gemini]
about: An empty text follows the call, with the finish reason. The provider refuses a part that holds nothing.
good: Runs the call, and sends back no empty part.
evidence:
  grade: recorded
  recorded: {gemini: "3 Pro, 3.1 Pro"}
  note: the refusal is reported, not recorded
  urls:
    - https://github.com/genkit-ai/genkit/issues/3816
    - https://github.com/router-for-me/CLIProxyAPI/issues/1292
script: one-call
dialects: [empty-text-last]
demands: [no-empty-part]
