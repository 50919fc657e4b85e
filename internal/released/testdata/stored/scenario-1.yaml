format: 1
about: The conversation has 2 calls in one reply; index-always-zero.
good: Run every call of a reply, however it is spelled and whatever the finish reason; in a stream, keep one buffer for each.
evidence:
  grade: hunted
  note: loud lost-call on handrolled
prompt: Use the tools.
tools:
  - name: tool_1
    description: A tool.
    parameters: '{"type":"object","properties":{"n":{"type":"integer"}}}'
    result: result 101
  - name: tool_2
    description: A tool.
    parameters: '{"type":"object","properties":{"n":{"type":"integer"}}}'
    result: result 102
turns:
  - calls:
      - {name: tool_1, arguments: '{"n":1}'}
      - {name: tool_2, arguments: '{"n":2}'}
answer: Done.
dialects: [index-always-zero]
