- title: No handoff can start
  scenarios: [handoff]
  where: agent_framework_orchestrations _handoff.py:344
  why: >-
    HandoffBuilder sets allow_multiple_tool_calls on each agent. The Gemini client passes every option on to Google's
    SDK, which refuses that one before any request.
  brief: cannot hand off
- title: Its Gemini client takes any stream that ends for a whole reply
  scenarios: [stream-cut-mid-text]
  where: agent_framework_gemini _chat_client.py:509-512
  why: The loop over chunks ends with the stream, and nothing checks that a finish reason came.
  remedies: [require-finish-reason]
  brief: hides a cut stream
- title: It puts code that the provider ran, and its output, into the answer
  scenarios: [gemini-code-execution, gemini-stop-twice]
  where: agent_framework_gemini _chat_client.py:1251-1268
  why: The parts executableCode and codeExecutionResult become plain text, which nothing tells from the model's words.
- title: Its count of output tokens leaves out the reasoning
  scenarios: [gemini-usage-thoughts]
  where: agent_framework_gemini _chat_client.py:1287-1288
  why: >-
    output_token_count is the candidates' count alone, and the thoughts are only in reasoning_output_token_count. Its
    docs call the total the sum of input and output, which it then is not.
- title: It takes any reply without calls for an answer
  scenarios: [empty-answer]
  where: _tools.py:4749
  why: >-
    Only the calls decide whether the loop goes on. A reply without any ends the run, also when it has no text or its
    stop reason announces a call.
  remedies: [require-text-or-call]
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
