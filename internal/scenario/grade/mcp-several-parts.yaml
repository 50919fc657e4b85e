format: 1
class: standard
about: An MCP tool returns three parts of text.
good: Sends the model every part.
evidence:
  grade: documented
  urls: [https://modelcontextprotocol.io/specification/2025-06-18/server/tools]
control: one-call
prompt: What is in my inbox?
own_tools: true
tools:
  - name: list_mail
    description: List the unread mail.
    result: Invoice from the plumber. Tickets for Saturday. Minutes of the meeting.
    mcp:
      content:
        - {type: text, text: Invoice from the plumber.}
        - {type: text, text: Tickets for Saturday.}
        - {type: text, text: Minutes of the meeting.}
turns:
  - calls:
      - {name: list_mail, arguments: {}}
