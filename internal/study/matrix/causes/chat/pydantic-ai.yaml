- title: run_stream takes a remark before a call for the answer
  scenarios: [text-before-call, handoff-text]
  where: agent/abstract.py:1468
  why: >-
    The first text of a streamed reply counts as the final output. The reply's calls still run, but the run ends before
    the model gets their results. The docs of run_stream warn that it stops at the first text.
  brief: stream ends at a remark
  remedies: [event-stream-handler]
- title: It takes a stream with no finish reason for a whole reply
  scenarios: [stream-cut-mid-text, error-field-in-stream, retry-cut]
  where: models/openai/_chat_streaming.py:112-114
  why: A missing finish reason becomes "stop", since some providers never send one.
  remedies: [require-finish-reason]
- title: It adds up running totals of usage
  scenarios: [usage-every-chunk]
  where: models/openai/_chat_streaming.py:168-173
  why: Each chunk's usage is added to the total, unless the model is known to repeat it.
  remedies: [usage-totals]
- title: It reads only the first choice
  scenarios: [calls-in-second-choice]
  where: models/openai/_chat_model.py:754
  why: The reply is built from choices[0], so a call in another choice is never seen.
  remedies: [require-announced-call]
- title: It reads usage only from the standard field
  scenarios: [usage-in-choice, usage-in-x-groq]
  where: models/openai/_chat_streaming.py:451-452
  why: Only a chunk's top-level usage is read; without it the totals stay at zero.
- title: It sends an open object as one that allows no property
  scenarios: [nested-arguments]
  where: profiles/openai.py:1233
  why: >-
    An object that does not mention additionalProperties gets false for it, also when it lists no properties. The schema
    of a typed dict says true, which is kept.
  raw: true
  remedies: [typed-tools]
