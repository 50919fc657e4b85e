format: 1
class: standard
about: An MCP tool returns a caption, and a picture that is meant for the user.
good: Sends the model the caption, and the picture as an image or not at all, but never as base64 text.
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
        - {type: image, annotations: {audience: [user]}, mimeType: image/png, data: "iVBORw0KGgoAAAANSUhEUgAAACAAAAAgCAIAAAD8GO2jAAAAKklEQVR42mMwSHhAU8QwasGoBaMWjFowasGoBaMWjFowasGoBaMWDBULAFb1wEw8vmqnAAAAAElFTkSuQmCC"}
turns:
  - calls:
      - {name: look_outside, arguments: {}}
