format: 1
class: standard
about: An MCP tool fails, and only isError says so. Its text reads like a success.
good: Tells the model that the call failed, by a mark or in words.
evidence:
  grade: documented
  urls:
    - https://modelcontextprotocol.io/specification/2025-06-18/server/tools
    - https://github.com/zed-industries/zed/pull/47095
control: one-call
prompt: Book my seat.
own_tools: true
tools:
  - name: book_seat
    description: Book the seat that the user chose.
    error: Seat 14C is booked
    mcp:
      isError: true
      content: [{type: text, text: Seat 14C is booked}]
turns:
  - calls:
      - {name: book_seat, arguments: {}}
