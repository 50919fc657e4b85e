format: 1
class: standard
about: An MCP tool returns structured content, and the same as JSON text.
good: Sends the model the values, from either.
evidence:
  grade: documented
  urls: [https://modelcontextprotocol.io/specification/2025-06-18/server/tools]
control: one-call
prompt: How is the weather?
own_tools: true
tools:
  - name: read_station
    description: Read the weather station.
    result: {sky: overcast, wind: northerly}
    mcp:
      structuredContent: {sky: overcast, wind: northerly}
      content: [{type: text, text: '{"sky":"overcast","wind":"northerly"}'}]
turns:
  - calls:
      - {name: read_station, arguments: {}}
