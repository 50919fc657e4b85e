- title: It drops a tool's empty result
  scenarios: [empty-result]
  where: eino-ext/components/model/claude claude.go:1192
  why: Only a message with content becomes a tool_result. An empty one is sent as an empty text block, so its call has no result.
  brief: fails on empty results
- title: It has no place for a schema's definitions
  scenarios: [schema-with-defs]
  where: eino-ext/components/model/claude claude.go:559
  why: The adapter copies only a schema's properties and the required names. So $defs is lost, and each $ref leads nowhere.
  raw: true
  remedies: [typed-tools]
- title: It takes any stream that ends for a whole reply
  scenarios: [stream-cut-mid-text, error-field-in-stream, error-body-as-stream]
  where: eino-ext/components/model/claude claude.go:474
  why: The SDK ends the stream with no error when the body ends. The adapter asks for neither a stop reason nor message_stop.
  brief: hides a cut stream
- title: It takes an error with status 200 for a message
  scenarios: [error-in-200-body]
  where: eino-ext/components/model/claude claude.go:383
  why: The SDK decodes the body as a message with no content, and nothing checks its type.
- title: It skips an event that has no event line
  scenarios: [messages-no-event-lines]
  where: anthropics/anthropic-sdk-go packages/ssestream/ssestream.go:190
  why: The SDK goes by that line and not by the type in the data. It skips the whole stream, and the adapter passes on an empty reply.
- title: It does not take a bare CR for the end of a line
  scenarios: [sse-cr]
  where: anthropics/anthropic-sdk-go packages/ssestream/ssestream.go:34
  why: The SDK's scanner splits at LF, so the whole stream is one line and no event. The adapter passes on an empty reply.
- title: It takes any reply without calls for an answer
  scenarios: [empty-answer, stream-only-done, messages-empty-after-result, messages-tool-use-without-call]
  where: adk/react.go:540
  why: Such a reply ends the run as a success, even without text or with the stop reason tool_use.
- title: It runs calls whatever the stop reason
  scenarios: [messages-schema-enforcement-failed]
  where: adk/react.go:546
  why: Any reply with calls goes to the tools. Its stop reason is not read.
- title: It fails every call without arguments
  scenarios: [no-arguments, parallel-calls-plain]
  where: eino-ext/components/model/claude claude.go:1640
  why: >-
    The adapter turns the arguments "{}" into "", also outside a stream. That is not JSON, so a tool that decodes it
    fails, as every tool made with utils.InferTool does.
  brief: fails calls without arguments
  remedies: [fill-empty-arguments]
- title: Its SDK's retries cannot be turned off
  scenarios: [agent-tool-500]
  where: eino-ext/components/model/claude claude.go:148
  why: >-
    The adapter makes the client with no option for retries, so a failed request is sent twice more. The first agent is
    told of the second one's failure and answers, so nothing shows the caller those requests.
