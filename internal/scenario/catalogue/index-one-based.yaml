format: 1
class: dialect
about: The first streamed call has index 1.
good: Takes the index for a key, not a position.
evidence:
  grade: reported
  reported: {anthropic: "behind gateways"}
  urls:
    - https://github.com/router-for-me/CLIProxyAPI/issues/5229
    - https://github.com/agentgateway/agentgateway/issues/2965
script: one-call
dialects: [index-one-based]
