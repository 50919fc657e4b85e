- title: It takes a stream with no finish reason for a whole reply
  scenarios: [stream-cut-mid-text, error-field-in-stream]
  where: models/openai/_chat_streaming.py:112-114
  why: A missing finish reason becomes "stop", since some providers never send one.
  avoid: Set openai_chat_streaming_requires_finish_reason in the model's profile.
- title: It adds up running totals of usage
  scenarios: [usage-every-chunk]
  where: models/openai/_chat_streaming.py:168-173
  why: Each chunk's usage is added to the total, unless the model is known to repeat it.
  avoid: Set openai_chat_streaming_repeats_usage_totals in the model's profile.
- title: It reads only the first choice
  scenarios: [calls-in-second-choice]
  where: models/openai/_chat_model.py:746
  why: The reply is built from choices[0], so a call in another choice is never seen.
  avoid: An after_model_request hook can raise when the finish reason announces a call that is not there.
- title: It reads usage only from the standard field
  scenarios: [usage-in-choice, usage-in-x-groq]
  where: models/openai/_chat_streaming.py:451-452
  why: Only a chunk's top-level usage is read; without it the totals stay at zero.
