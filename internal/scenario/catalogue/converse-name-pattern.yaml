format: 1
apis: [converse]
class: advisory
about: The model makes up a tool whose name has a dot, and the provider refuses to take that name back.
good: Tells the model that there is no such tool, under a name that the provider takes.
evidence:
  grade: reported
  reported: {bedrock: "Kimi"}
  note: not scored, because echoing the reply does not meet it
  urls:
    - https://github.com/vercel/ai/pull/17769
    - https://github.com/openclaw/openclaw/pull/21873
script: unknown-tool
turns:
  - calls:
      - {name: browser.open, arguments: {query: anything}, invalid: true}
demands: [name-pattern]
