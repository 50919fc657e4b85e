- title: Any reply without a valid call ends the run as a success
  scenarios: [empty-answer, converse-tool-use-without-call]
  where: agents/factory.py:2170
  why: The agent exits when the message has no tool_calls, also when it has no text, and never reads the stop reason.
  remedies: [require-text-or-call]
- title: It completes cut arguments and runs the call
  scenarios: [length-mid-arguments, length-mislabelled]
  where: langchain_core messages/ai.py:560
  why: >-
    Streamed arguments are read with parse_partial_json, which closes open strings and braces, and are not parsed
    again when the stream has ended.
  remedies: [disable-streaming]
