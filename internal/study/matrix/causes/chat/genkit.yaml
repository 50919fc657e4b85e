- title: It rounds integers above 2^53
  scenarios: [big-integers]
  where: plugins/compat_oai/generate.go:460
  why: Arguments are decoded into map[string]any, so each number is a float64 before any tool sees it.
- title: It takes any stream that ends for a whole reply
  scenarios: [stream-cut-mid-text]
  where: plugins/compat_oai/generate.go:362
  why: A missing finish reason becomes "unknown", as does any value that the plugin does not know, and the run succeeds.
  remedies: [fail-on-unknown]
  brief: hides a cut stream
- title: It passes streamed content parts on as raw JSON
  scenarios: [content-parts-array]
  where: openai/openai-go internal/apijson/decoder.go:517
  why: The SDK puts the array's JSON text in the string field and only marks the field as invalid. The accumulator joins it to the answer.
- title: It adds up the standard usage field of every chunk
  scenarios: [usage-every-chunk, usage-in-choice, usage-in-x-groq]
  where: openai/openai-go streamaccumulator.go:145
  why: >-
    The SDK's accumulator adds each chunk's usage to the total, where the last value should win. It reads usage in no
    other field.
- title: It takes an empty reply for an answer
  scenarios: [empty-answer]
  where: ai/generate.go:383
  why: Any reply without calls ends the run as a success, even one without text.
  remedies: [fail-on-empty]
- title: It reads only the first choice
  scenarios: [calls-in-second-choice]
  where: plugins/compat_oai/generate.go:301
  why: The other choices are dropped, with any calls in them.
- title: It drops every chunk whose id differs from the first
  scenarios: [chunk-id-changes]
  where: plugins/compat_oai/generate.go:253
  why: The SDK's accumulator refuses such a chunk and returns false, which the plugin does not check.
  remedies: [fail-on-unknown]
- title: It removes arguments that are null
  scenarios: [null-argument]
  where: internal/base/json_type_converter.go:94
  why: Input is normalised before the tool runs, which deletes every null field at any depth, even where the schema allows null.
  raw: true
  remedies: [typed-tools]
- title: It sends a tool's text as a JSON string
  scenarios: [result-multiline]
  where: plugins/compat_oai/generate.go:98
  why: Every output goes through json.Marshal, also one that is text already, so the model reads quotes, \n and \u003c.
- title: It panics on a call whose index is -1
  scenarios: [index-minus-one]
  where: openai/openai-go streamaccumulator.go:129
  why: The SDK's accumulator uses the index as it comes, in a slice.
- title: It panics on an empty list of calls in a chunk without content
  scenarios: [tool-calls-empty-array]
  where: openai/openai-go streamaccumulator.go:172
  why: >-
    If a delta has tool_calls and no content, the SDK's accumulator reads the first call without asking whether there
    is one.
- title: After a streamed reply, History() has lost the conversation
  scenarios: [follow-up, follow-up-two-calls, approval-approved, approval-after-turn, approval-follow-up,
    approval-second-pause, approval-id-missing, approval-id-reused, approval-then-500, approval-then-retry]
  where: plugins/compat_oai/generate.go:343
  why: >-
    A streamed response is given an empty request, and History() is that request's messages and the answer. So the next
    prompt goes out with the last answer alone, and a run goes on from a pause without the user's question.
  remedies: [keep-request]
  brief: stream drops history
- title: It offers the tools in another order with each prompt
  scenarios: [follow-up-stable-prefix]
  where: ai/generate.go:257
  why: The list of tools is made by ranging over a map.
  remedies: [sort-tools]
