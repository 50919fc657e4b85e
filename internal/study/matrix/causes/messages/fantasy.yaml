- title: It rounds integers above 2^53 in the history
  scenarios: [big-integers]
  where: providers/anthropic/anthropic.go:1202
  why: The tool gets every digit. But a call is decoded into map[string]any when it is sent back, so each number becomes a float64.
- title: It has no place for a schema's definitions
  scenarios: [schema-with-defs]
  where: agent.go:1111
  why: A tool gives only its properties and the required names, from which the schema is built anew. So $defs is lost, and each $ref leads nowhere.
- title: Its answer is the first piece of text alone
  scenarios: [messages-several-text-blocks, messages-blank-text-first]
  where: model.go:36
  why: Content.Text, which the README prints as the answer, returns the first text block. The others stay in Content.
- title: It takes a paused turn for a finished one
  scenarios: [messages-pause-turn]
  where: providers/anthropic/anthropic.go:1277
  why: The stop reason pause_turn becomes "stop", as end_turn does, so the caller cannot tell them apart.
- title: It drops a stop reason that it does not know
  scenarios: [messages-schema-enforcement-failed]
  where: providers/anthropic/anthropic.go:1289
  why: The reason becomes "unknown", and the run succeeds.
- title: It ignores blocks that come in message_start
  scenarios: [messages-reply-in-start]
  where: providers/anthropic/anthropic.go:1457
  why: Text and calls are passed on only from content_block events. The SDK's accumulator holds the call, but is not asked for it.
- title: It runs calls and then stops, unless the stop reason is tool_use
  scenarios: [messages-end-turn-with-calls]
  where: agent.go:1737
  why: Tools run whenever a reply has calls, but the loop goes on only if the finish reason says so too. Generate does the same at line 612.
- title: It takes any reply without calls for an answer
  scenarios: [empty-answer, messages-empty-after-result, messages-tool-use-without-call]
  where: agent.go:612
  why: Such a step ends the run as a success, even without text or with the stop reason tool_use. Stream does the same at line 1737.
- title: It takes an error with status 200 for a message
  scenarios: [error-in-200-body]
  where: providers/anthropic/anthropic.go:1301
  why: The SDK decodes the body as a message with no content, and nothing checks its type.
