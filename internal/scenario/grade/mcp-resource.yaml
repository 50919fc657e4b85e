format: 1
class: standard
about: An MCP tool returns a file as an embedded resource, beside a line of text.
good: Sends the model every part.
evidence:
  grade: reported
  urls: [https://github.com/google/adk-go/issues/1391]
control: one-call
prompt: When does the library close?
own_tools: true
tools:
  - name: read_hours
    description: Read the opening hours.
    result: Here is the notice. We close at six on weekdays.
    mcp:
      content:
        - {type: text, text: Here is the notice.}
        - type: resource
          resource: {uri: "library://hours.txt", mimeType: text/plain, text: We close at six on weekdays.}
turns:
  - calls:
      - {name: read_hours, arguments: {}}
