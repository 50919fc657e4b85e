format: 1
class: standard
about: An MCP tool returns its values as structured content, and as text only a summary.
good: Sends the model the structured content, alone or with the text.
evidence:
  grade: reported
  urls: [https://github.com/MoonshotAI/kimi-code/issues/2554]
control: one-call
prompt: Which rooms are free?
own_tools: true
tools:
  - name: free_rooms
    description: List the free rooms.
    result: {summary: Two rooms are free., rooms: [attic, garden]}
    mcp:
      content: [{type: text, text: Two rooms are free.}]
      structuredContent: {summary: Two rooms are free., rooms: [attic, garden]}
turns:
  - calls:
      - {name: free_rooms, arguments: {}}
