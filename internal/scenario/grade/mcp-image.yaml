format: 1
class: advisory
about: An MCP tool returns a caption and a picture. It is advisory, since an agent may know that its model cannot see.
good: Sends the model the image, or says that there was one.
evidence:
  grade: documented
  urls: [https://modelcontextprotocol.io/specification/2025-06-18/server/tools]
control: one-call
prompt: Show me the sky.
own_tools: true
tools:
  - name: look_outside
    description: Look out of the window.
    result: The sky at noon.
    mcp:
      content:
        - {type: text, text: The sky at noon.}
        - {type: image, mimeType: image/png, data: "iVBORw0KGgoAAAANSUhEUgAAACAAAAAgCAIAAAD8GO2jAAAAKklEQVR42mMwSHhAU8QwasGoBaMWjFowasGoBaMWjFowasGoBaMWDBULAFb1wEw8vmqnAAAAAElFTkSuQmCC"}
turns:
  - calls:
      - {name: look_outside, arguments: {}}
