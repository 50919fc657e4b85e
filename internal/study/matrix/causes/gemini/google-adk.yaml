- title: It takes an empty stream for an answer
  scenarios: [empty-answer]
  where: flows/llm_flows/core/_model_call.py:85-97
  why: An empty reply is an error, except when streaming, where it could be a closing chunk.
  remedies: [no-streaming, require-parts]
- title: Its Gemini adapter takes any stream that ends for a whole reply
  scenarios: [stream-cut-mid-text]
  where: utils/streaming_utils.py:598
  why: A finish reason other than STOP becomes an error, but a missing one does not.
  remedies: [require-finish-reason]
  brief: hides a cut stream
