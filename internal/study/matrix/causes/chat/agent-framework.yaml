- title: Its chat client takes any stream that ends for a whole reply
  scenarios: [stream-cut-mid-text, error-field-in-stream, error-body-as-stream, stream-only-done]
  where: agent_framework_openai _chat_completion_client.py:668
  why: The loop over chunks ends with the stream, and nothing checks that a finish reason came.
  remedies: [require-finish-reason]
  brief: hides a cut stream
- title: It takes any reply without calls for an answer
  scenarios: [empty-answer]
  where: _tools.py:4749
  why: >-
    Only the calls decide whether the loop goes on. A reply without any ends the run, also when it has no text or its
    stop reason announces a call.
  remedies: [require-text-or-call]
- title: It drops content that comes as parts
  scenarios: [content-parts-array]
  where: agent_framework_openai _chat_completion_client.py:1023
  why: Content that is not a string is skipped, and the rest becomes the answer.
- title: Its answer is the text of the whole run
  scenarios: [remarks-in-answer]
  where: _types.py:3802
  why: A response's text is that of all its messages, so it holds the remarks beside calls.
- title: Text on both sides of a call splits the reply in the history
  scenarios: [text-around-call]
  where: agent_framework_openai _chat_completion_client.py:1203
  why: >-
    Text after a call joins the call's message only if that has no text yet. Otherwise it becomes a message of its own,
    between the call and its result.
- title: It takes an unknown tool beside a gated call for the provider's own
  scenarios: [approval-after-unknown]
  where: _tools.py:2346-2348
  why: >-
    Beside a gated call, a call of an unknown tool is put up for approval too. Once approved, it is taken for a hosted
    tool and gets no result, so the provider refuses the next request.
  brief: leaves a call unanswered
- title: It repeats streamed calls without ids after a pause
  scenarios: [approval-id-missing]
  where: _tools.py:4649-4655
  why: >-
    The stored reply keeps its calls with empty ids, while the requests for approval have ids of its own making. They do
    not match, so each call is put into the history a second time, and the first copy has no result.
