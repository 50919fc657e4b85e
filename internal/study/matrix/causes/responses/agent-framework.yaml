- title: It ignores the error of a failed response
  scenarios: [error-with-finish, responses-failed-after-tool, responses-status-failed]
  where: agent_framework_openai _chat_client.py:3530
  why: >-
    The status "failed" only leaves the finish reason empty, in a stream too. The error is dropped, and the text so
    far becomes the answer.
  avoid: A chat middleware can raise on a reply that has no finish reason. The provider's message is still lost.
- title: It takes any stream that ends for a whole reply
  scenarios: [stream-cut-mid-text, error-field-in-stream, error-body-as-stream, stream-only-done]
  where: agent_framework_openai _chat_client.py:1018
  why: The loop over events ends with the stream, and nothing checks that a last event came.
  avoid: A chat middleware can raise on a reply that has no finish reason. That also fails on a provider that sends none.
- title: It takes any reply without calls for an answer
  scenarios: [empty-answer, responses-empty-after-result]
  where: _tools.py:4749
  why: >-
    Only the calls decide whether the loop goes on. A reply without any ends the run, also when it has no text or its
    stop reason announces a call.
  avoid: A chat middleware can raise on a reply that has neither text nor calls, or lacks the call that it announces.
- title: It repeats text whose item id changes
  scenarios: [responses-ids-rotate]
  where: agent_framework_openai _chat_client.py:4672
  why: Each item id starts a message of its own, so the closing event adds the whole text again where it should replace it.
- title: The second part of a message's text replaces the first
  scenarios: [responses-text-in-two-parts]
  where: agent_framework_openai _chat_client.py:4101
  why: >-
    The closing event of each part replaces the text so far. In a JSON reply the parts are kept, with a space put
    between them.
- title: It joins commentary to the final answer
  scenarios: [responses-commentary-phase]
  where: _types.py:3802
  why: A response's text is that of all its messages, and the phase is not read.
- title: It takes calls from the streamed items alone
  scenarios: [responses-only-in-completed, responses-call-id-changes]
  where: agent_framework_openai _chat_client.py:4249
  why: >-
    The output in response.completed is not read. A call that stands only there is lost, and one that has another id
    there is answered under the old id.
