- title: It takes a blocked or failed reply for a finished one
  scenarios: [content-filter, gemini-recitation, gemini-safety, gemini-malformed-function-call]
  where: dist/src/models/google/adapters.js:439
  why: >-
    MAX_TOKENS is the only finish reason that the adapter maps. Every other becomes endTurn, so the caller cannot tell
    SAFETY, RECITATION or MALFORMED_FUNCTION_CALL from STOP.
- title: It takes an empty reply for an answer
  scenarios: [empty-answer]
  where: dist/src/agent/agent.js:1115-1124
  why: A reply that asks for no tool ends the run with endTurn, also when it has no content.
  remedies: [check-reply]
- title: Cancelling does not end a request that has stalled
  scenarios: [stall, stall-mid-reply, cancel-in-reply]
  where: dist/src/models/google/model.js:201-202
  why: The adapter does not hand the cancel signal to Google's client, so the run waits for the next chunk.
  remedies: [client-timeout]
- title: It retries sooner than the provider asks
  scenarios: [gemini-retry-delay]
  where: dist/src/retry/default-model-retry-strategy.js:57
  why: The first wait is a random one of up to 4 seconds. Nothing reads the RetryInfo in the error's body.
- title: Its usage leaves out an agent that is a tool
  scenarios: [agent-tool-usage]
  where: dist/src/agent/agent-as-tool.js:132-148
  why: Of the second agent's result only the text is kept. Its tokens stay in that agent's own metrics.
