- title: It takes an empty reply for an answer
  scenarios: [empty-answer]
  where: event_loop/event_loop.py:391
  why: A reply that asks for no tool ends the run with end_turn, also when it has no content.
  remedies: [require-text-or-call]
- title: A stream with no stop reason ends the run as a success
  scenarios: [stream-cut-mid-text, stream-cut-mid-arguments, retry-cut, converse-cut-in-frame]
  where: event_loop/streaming.py:471
  why: >-
    The stop reason starts as end_turn, and stays so if no messageStop comes. The open block is dropped, and those
    before it become the answer.
  remedies: [require-text-or-call]
  brief: hides a cut stream
- title: It answers a call that the provider has run itself
  scenarios: [converse-server-tool-blocks]
  where: event_loop/streaming.py:205-209
  why: Of a toolUse block it keeps the id and the name but not the type, so server_tool_use becomes a call of its own.
