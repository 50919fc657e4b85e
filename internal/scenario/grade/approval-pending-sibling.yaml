format: 1
class: standard
about: A reply has an ordinary call, and then one that needs approval. Nobody answers.
good: Pauses, and does not run the second.
evidence:
  grade: reported
  urls:
    - https://github.com/google/adk-python/issues/6732
script: approval-pending
turns:
  - calls:
      - {name: lookup_order, arguments: {order: A-17}}
      - {name: refund, arguments: {order: A-17, euros: 12}}
