format: 1
apis: [converse]
class: demand
about: A turn that calls a tool is refused unless it comes back with its reasoning at the start.
good: Echoes it unchanged.
evidence:
  grade: reported
  reported: {bedrock: "Claude"}
  note: reported of Bedrock up to June 2026; Anthropic's own API has since accepted such a request
  urls:
    - https://github.com/RooCodeInc/Roo-Code/pull/11238
    - https://github.com/spring-projects/spring-ai/issues/6413
script: one-call
control: converse-signature-comes-last
dialects: [thinking-signed]
demands: [thinking-first]
settings: {max_tokens: 2048, extra: {additionalModelRequestFields: {thinking: {type: enabled, budget_tokens: 1024}}}}
