about: A call whose arguments parse, but break the tool's schema.
prompt: Find me a train.
tools:
  - name: find_train
    parameters: {type: object, properties: {city: {type: string}}}
    result: A train leaves in the morning.
turns:
  - calls:
      - {name: find_train, arguments: {city: 7}}
