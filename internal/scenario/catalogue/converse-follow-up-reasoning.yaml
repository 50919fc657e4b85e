format: 1
apis: [converse]
class: demand
about: A second prompt follows signed reasoning. Whatever is sent back of that must have its signature.
good: Carries the reasoning over unchanged, or leaves out that of finished turns.
evidence:
  grade: reported
  reported: {bedrock: "Claude"}
  urls:
    - https://github.com/can1357/oh-my-pi/pull/333
    - https://github.com/can1357/oh-my-pi/pull/10486
script: follow-up
control: converse-signature-comes-last
dialects: [thinking-signed]
demands: [thinking-unchanged]
settings: {max_tokens: 2048, extra: {additionalModelRequestFields: {thinking: {type: enabled, budget_tokens: 1024}}}}
