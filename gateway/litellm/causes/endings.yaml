# How a reply ends.
causes:
  - title: A stream that breaks off is closed as if it had finished
    where: litellm_core_utils/streaming_handler.py:1915-1925
    why: >-
      With no finish reason from the provider, it writes stop, or tool_calls if a call had begun. Half an answer or
      half a call goes out as whole, and so does an error in a form that its parser passes over.
    cells:
      - {scenarios: [stream-cut-mid-arguments, stream-cut-mid-text, stream-only-done], code: cut-answer}
      - {providers: [chat], scenarios: [error-body-as-stream, error-field-in-stream], code: swallowed-error}

  - title: A stop reason that it does not know becomes stop
    where: litellm_core_utils/core_helpers.py:390-395
    why: >-
      Its table lacks model_context_window_exceeded and malformed_tool_use. The client gets a cut answer, or none, as
      a finished turn.
    cells:
      - scenarios: [messages-context-window-exceeded, converse-context-window-exceeded, converse-malformed-tool-use]

  - title: Gemini's failed call is mapped to stop
    where: litellm_core_utils/core_helpers.py:355-369
    why: The table gives stop for MALFORMED_FUNCTION_CALL and UNEXPECTED_TOOL_CALL, so the client sees an empty success.
    cells:
      - {scenarios: [gemini-malformed-function-call]}

  - title: A call hides Gemini's token limit
    where: llms/vertex_ai/gemini/vertex_and_google_ai_studio_gemini.py:2481-2486
    why: A reply with a call always ends in tool_calls, even when MAX_TOKENS has cut off the next call.
    cells:
      - {scenarios: [gemini-limit-after-call]}

  - title: The last event of Responses alone decides how a chat stream ends
    where: completion_extras/litellm_responses_transformation/transformation.py:2473-2487
    why: >-
      It reads the event's name and not the status in it, and looks for calls only in that event's output, which some
      servers leave empty.
    cells:
      - {clients: [chat, gemini], scenarios: [responses-cut-called-completed]}
      - {clients: [chat], scenarios: [responses-final-output-empty]}

  - title: The last event of Responses alone decides whether a Messages stream had calls
    where: llms/anthropic/pass_through/responses_adapters/streaming_iterator.py:491-508
    why: If that event's output is empty, the calls that it has already passed on end in end_turn.
    cells:
      - {clients: [messages], scenarios: [responses-final-output-empty]}

  - title: A failed response becomes an empty message
    where: llms/anthropic/pass_through/responses_adapters/transformation.py:1355-1358
    why: Without a stream, it checks the status only for incomplete, and never reads the error.
    cells:
      - {clients: [messages], scenarios: [responses-status-failed]}
