- title: run_stream takes a remark before a call for the answer
  scenarios: [text-before-call, converse-text-and-parallel-calls, handoff-text]
  where: agent/abstract.py:1468
  why: >-
    The first text of a streamed reply counts as the final output. The reply's calls still run, but the run ends before
    the model gets their results. The docs of run_stream warn that it stops at the first text.
  brief: stream ends at a remark
  remedies: [event-stream-handler]
- title: Its Bedrock adapter takes any stream that ends for a whole reply
  scenarios: [stream-cut-mid-text, retry-cut]
  where: models/bedrock.py:2771-2773
  why: >-
    Nothing checks that messageStop came, so the response's state is "complete". Its Gemini adapter leaves the state
    "incomplete" there.
  brief: hides a cut stream
- title: It takes text for the answer when the stop reason announces a call
  scenarios: [converse-tool-use-without-call]
  where: _agent_graph.py:7633-7641
  why: A reply with text and no call ends the run. Its finish reason, tool_call, is not compared with what it holds.
  remedies: [require-announced-call]
