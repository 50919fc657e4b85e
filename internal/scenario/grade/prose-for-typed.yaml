format: 1
class: standard
about: The model answers in prose, where a typed result is due. Asked for more, it gives the result.
good: Asks again, passes the prose on, or reports that the result is missing.
evidence:
  grade: reported
  urls: [https://github.com/langchain-ai/langchain/issues/36349]
prompt: Is the blue kettle in stock?
turns:
  - text: Four of them are left.
