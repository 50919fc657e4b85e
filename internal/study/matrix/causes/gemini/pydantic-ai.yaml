- title: run_stream takes a remark before a call for the answer
  scenarios: [text-before-call, handoff-text]
  where: agent/abstract.py:1468
  why: >-
    The first text of a streamed reply counts as the final output. The reply's calls still run, but the run ends before
    the model gets their results. The docs of run_stream warn that it stops at the first text.
  brief: stream ends at a remark
  remedies: [event-stream-handler]
