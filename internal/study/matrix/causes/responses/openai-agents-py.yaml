- title: It takes an empty reply for an answer
  scenarios: [empty-answer, responses-empty-after-result]
  where: run_internal/turn_resolution.py:1557
  why: With no text, the final output is an empty string.
  avoid: An output guardrail can refuse an empty answer.
- title: It does not read the status in response.completed
  scenarios: [responses-cut-called-completed]
  where: run_internal/run_loop.py:3617
  why: The type of the event decides, so a response that is incomplete counts as whole.
- title: It keeps only what a stream's last event repeats
  scenarios: [responses-index-reused]
  where: run_internal/run_loop.py:3678
  why: >-
    The streamed items are used only if response.completed has no output at all. Text that is missing there never
    reaches the history.
