- title: It sends a result that reads as a number as JSON, which Bedrock refuses
  scenarios: [one-call, usage-summed]
  where: agent_framework_bedrock _chat_client.py:713-714
  why: >-
    A tool's text is parsed, and a number, a boolean or null goes into a json block as it is. Bedrock takes only an
    object there.
  brief: fails on a numeric result
  remedies: [results-as-objects]
- title: Its Bedrock client takes any stream that ends for a whole reply
  scenarios: [stream-cut-mid-text]
  where: agent_framework_bedrock _chat_client.py:415-419
  why: The loop over events ends with the stream, and nothing checks that messageStop came.
  remedies: [require-finish-reason]
  brief: hides a cut stream
- title: A cancel in a stalled stream blocks the event loop
  scenarios: [stall-mid-reply]
  where: agent_framework_bedrock _chat_client.py:421
  why: >-
    It closes the stream on the loop's own thread. That waits for the read which another thread is still blocked in,
    so all else waits too.
- title: A handoff drops the result of a call beside it
  scenarios: [handoff-after-sibling, handoff-then-sibling]
  where: agent_framework_orchestrations _orchestrator_helpers.py:51
  why: >-
    The next agent is given text alone. HandoffBuilder rules out parallel calls, but Converse has no such setting, so
    the other call runs and no model learns of its result.
  brief: loses a result in a handoff
- title: It drops text that has citations
  scenarios: [converse-cited-text]
  where: agent_framework_bedrock _chat_client.py:981
  why: In a reply that is not streamed, citationsContent is skipped as a block that it does not know.
  remedies: [require-text-or-call]
- title: It takes any reply without calls for an answer
  scenarios: [empty-answer, converse-tool-use-without-call]
  where: _tools.py:4749
  why: >-
    Only the calls decide whether the loop goes on. A reply without any ends the run, also when it has no text or its
    stop reason announces a call.
  remedies: [require-text-or-call]
- title: It takes an unknown tool beside a gated call for the provider's own
  scenarios: [approval-after-unknown]
  where: _tools.py:2346-2348
  why: >-
    Beside a gated call, a call of an unknown tool is put up for approval too. Once approved, it is taken for a hosted
    tool and gets no result, so the provider refuses the next request.
  brief: leaves a call unanswered
