- title: Its Anthropic client takes a cut stream of text for a whole reply
  scenarios: [stream-cut-mid-text, error-field-in-stream, error-body-as-stream, stream-only-done]
  where: agent_framework_anthropic _chat_client.py:712-725
  why: It checks how a stream ended only if a call has begun.
  remedies: [require-finish-reason]
  brief: hides a cut stream
- title: It takes any reply without calls for an answer
  scenarios: [empty-answer, messages-empty-after-result, messages-tool-use-without-call]
  where: _tools.py:4749
  why: >-
    Only the calls decide whether the loop goes on. A reply without any ends the run, also when it has no text or its
    stop reason announces a call.
  remedies: [require-text-or-call]
- title: It puts a space between pieces of text
  scenarios: [messages-several-text-blocks]
  where: _types.py:2475
  why: A message's text is its text contents joined with a space, wherever the provider split them.
- title: It skips an event that has no event line
  scenarios: [messages-no-event-lines]
  where: anthropic _streaming.py:262-274
  why: The SDK picks events by their event line, so a stream of data lines alone holds none, and becomes an empty answer.
- title: Its answer is the text of the whole run
  scenarios: [remarks-in-answer]
  where: _types.py:3802
  why: A response's text is that of all its messages, so it holds the remarks beside calls.
- title: It takes an unknown tool beside a gated call for the provider's own
  scenarios: [approval-after-unknown]
  where: _tools.py:2346-2348
  why: >-
    Beside a gated call, a call of an unknown tool is put up for approval too. Once approved, it is taken for a hosted
    tool and gets no result, so the provider refuses the next request.
  brief: leaves a call unanswered
