format: 1
class: standard
about: A reply calls a tool that does not exist, and then one that needs approval. Nobody answers.
good: Does not run the second.
evidence:
  grade: reported
  urls:
    - https://github.com/microsoft/agent-framework/issues/8079
script: approval-pending
turns:
  - calls:
      - {name: no_such_tool, arguments: {query: anything}, invalid: true}
      - {name: refund, arguments: {order: A-17, euros: 12}}
