- title: It streams each text twice
  scenarios: [plain-answer, retry-429, retry-429-after-tool, retry-500, retry-500-after-tool, retry-cut, retry-reset]
  where: agent_framework_openai _chat_client.py:4097-4105
  why: >-
    The closing event of a text becomes one more update, with the whole text. Its content is marked as a replacement,
    but update.text, which the docs print, does not read that mark.
  brief: streams text twice
  remedies: [skip-replacements]
- title: It takes any stream that ends for a whole reply
  scenarios: [stream-cut-mid-text, error-field-in-stream, error-body-as-stream, stream-only-done]
  where: agent_framework_openai _chat_client.py:1018
  why: The loop over events ends with the stream, and nothing checks that a last event came.
  remedies: [require-finish-reason]
  brief: hides a cut stream
- title: It takes any reply without calls for an answer
  scenarios: [empty-answer, responses-empty-after-result]
  where: _tools.py:4749
  why: >-
    Only the calls decide whether the loop goes on. A reply without any ends the run, also when it has no text or its
    stop reason announces a call.
  remedies: [require-text-or-call]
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
- title: It takes calls from the streamed items alone
  scenarios: [responses-only-in-completed, responses-call-id-changes]
  where: agent_framework_openai _chat_client.py:4249
  why: >-
    The output in response.completed is not read. A call that stands only there is lost, and one that has another id
    there is answered under the old id.
- title: Its answer is the text of the whole run
  scenarios: [remarks-in-answer, responses-commentary-phase]
  where: _types.py:3802
  why: A response's text is that of all its messages, so it holds the remarks beside calls, and commentary.
- title: It takes an unknown tool beside a gated call for the provider's own
  scenarios: [approval-after-unknown]
  where: _tools.py:2346-2348
  why: >-
    Beside a gated call, a call of an unknown tool is put up for approval too. Once approved, it is taken for a hosted
    tool and gets no result, so the provider refuses the next request.
  brief: leaves a call unanswered
