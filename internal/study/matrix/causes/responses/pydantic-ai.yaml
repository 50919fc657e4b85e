- title: run_stream takes a remark before a call for the answer
  scenarios: [text-before-call, responses-calls-adjacent, handoff-text]
  where: agent/abstract.py:1468
  why: >-
    The first text of a streamed reply counts as the final output. The reply's calls still run, but the run ends before
    the model gets their results. The docs of run_stream warn that it stops at the first text.
  brief: stream ends at a remark
  remedies: [event-stream-handler]
- title: It joins commentary to the final answer
  scenarios: [responses-commentary-phase]
  where: _agent_graph.py:7411-7412
  why: All text parts are joined. The phase is kept only in each part's provider_details.
- title: It sends an open object as one that allows no property
  scenarios: [nested-arguments]
  where: profiles/openai.py:1233
  why: >-
    An object that does not mention additionalProperties gets false for it, also when it lists no properties. The schema
    of a typed dict says true, which is kept.
  raw: true
  remedies: [typed-tools]
