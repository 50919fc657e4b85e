- title: It takes an empty reply for an answer
  scenarios: [empty-answer]
  where: src/generate-text/stopped-by.ts:79-93
  why: A step without calls ends the loop as the model's own stop, also when it has no text.
  remedies: [check-reply]
- title: It retries sooner than the provider asks
  scenarios: [gemini-retry-delay]
  where: src/util/retry-with-exponential-backoff.ts:36-45
  why: It looks for the wait only in headers, and else waits for 2 seconds. Gemini names it in the error's body.
- title: It loses the last event of a stream whose lines end in a bare CR
  scenarios: [sse-cr]
  where: eventsource-parser src/parse.ts:237
  why: >-
    The parser holds back a CR at the end of a chunk, in case an LF follows, and never lets it go when the stream ends.
    On Gemini that last event has text.
- title: Its usage leaves out an agent that runs in a tool
  scenarios: [agent-tool-usage]
  where: src/generate-text/generate-text.ts:1729-1732
  why: >-
    The usage is the sum of the agent's own steps, in a stream too. A subagent's is only in its own result, of which
    the tool in the docs returns the text. They teach no total.
