- title: Any reply without a valid call ends the run as a success
  scenarios: [empty-answer]
  where: agents/factory.py:2170
  why: The agent exits when the message has no tool_calls, also when it has no text, and never reads the stop reason.
  remedies: [require-text-or-call]
- title: By default it takes any stream that ends for a whole reply
  scenarios: [stream-cut-mid-text]
  where: langchain_core language_models/chat_models.py:423
  why: The check for a finish reason is left to each integration, and that for Gemini leaves it off.
  remedies: [require-finish-signal]
  brief: hides a cut stream
- title: It sends an open object as a string
  scenarios: [nested-arguments]
  where: langchain_google_genai _function_utils.py:849-852
  why: >-
    An object with neither properties nor additionalProperties is given the type STRING. The schema of a typed dict has
    additionalProperties, and keeps its type.
  raw: true
  remedies: [typed-tools]
- title: It retries sooner than the provider asked
  scenarios: [gemini-retry-delay]
  where: google-genai _api_client.py:829-834
  why: >-
    LangChain turns on the SDK's retries, which wait by their own backoff and never read RetryInfo. The docs of
    max_retries warn of this.
- title: After a pause, it swaps an approved call's result with a refusal
  scenarios: [gemini-approval-order]
  where: langchain_google_genai chat_models.py:2402-2410
  why: >-
    A refusal enters the history before the approved tools run (agents/middleware/human_in_the_loop.py:860). The adapter
    sends results in that order, with no id. So the model is told that the refused call ran, and not the approved one.
  brief: swaps results after a pause
