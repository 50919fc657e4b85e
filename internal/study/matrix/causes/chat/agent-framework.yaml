- title: Its chat client takes any stream that ends for a whole reply
  scenarios: [stream-cut-mid-text, error-field-in-stream, error-body-as-stream, stream-only-done]
  where: agent_framework_openai _chat_completion_client.py:668
  why: The loop over chunks ends with the stream, and nothing checks that a finish reason came.
  avoid: A chat middleware can raise on a reply that has no finish reason. That also fails on a provider that sends none.
- title: It takes any reply without calls for an answer
  scenarios: [empty-answer]
  where: _tools.py:4749
  why: >-
    Only the calls decide whether the loop goes on. A reply without any ends the run, also when it has no text or its
    stop reason announces a call.
  avoid: A chat middleware can raise on a reply that has neither text nor calls, or lacks the call that it announces.
- title: It drops content that comes as parts
  scenarios: [content-parts-array]
  where: agent_framework_openai _chat_completion_client.py:1023
  why: Content that is not a string is skipped, and the rest becomes the answer.
