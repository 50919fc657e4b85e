- title: It takes an empty reply for an answer
  scenarios: [empty-answer]
  where: event_loop/event_loop.py:391
  why: A reply that asks for no tool ends the run with end_turn, also when it has no content.
  remedies: [require-text-or-call]
- title: It takes a cut stream, or a malformed call, for a finished turn
  scenarios: [stream-cut-mid-text, gemini-malformed-function-call]
  where: models/gemini.py:659-660
  why: A finish reason that is missing, or not in its list, becomes end_turn. MALFORMED_FUNCTION_CALL is not in it.
  brief: hides a cut stream
- title: It takes a blocked prompt for an empty answer
  scenarios: [gemini-prompt-blocked]
  where: models/gemini.py:905
  why: A reply with no candidate is given the reason STOP, and its promptFeedback is never read.
  remedies: [require-text-or-call]
- title: It streams the text of a retried reply again
  scenarios: [retry-reset, retry-reset-after-tool]
  where: event_loop/event_loop.py:891-899
  why: >-
    After a broken connection it asks again, and the second text follows what came of the first. The docs of
    AfterModelCallEvent warn of this.
  remedies: [discard-on-failure]
- title: It retries sooner than the provider asked
  scenarios: [gemini-retry-delay]
  where: models/gemini.py:115-116
  why: Of a 429 it keeps only the message. RetryInfo is not read, and the first retry comes after its own four seconds.
