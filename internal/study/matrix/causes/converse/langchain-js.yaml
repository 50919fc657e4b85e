- title: Any reply without a call ends the run as a success
  scenarios: [empty-answer, converse-tool-use-without-call]
  where: dist/agents/ReactAgent.js:386
  why: >-
    The agent exits when the message has no tool_calls, also when it has no text. It never reads the stop reason, so it
    misses a call that is announced but absent.
  remedies: [require-text-or-call]
- title: It completes cut arguments and runs the call
  scenarios: [length-mid-arguments, length-mislabelled, stream-cut-mid-arguments]
  where: "@langchain/core dist/messages/utils.js:307"
  why: >-
    Streamed arguments are read with parsePartialJson, which closes open strings and braces,
    and are not parsed again when the stream has ended.
  remedies: [parse-arguments]
- title: It takes any stream that ends for a whole reply
  scenarios: [stream-cut-mid-text]
  where: "@langchain/aws dist/chat_models.js:733-751"
  why: The loop over events ends with the stream, and nothing checks that messageStop came.
  remedies: [check-finish-reason]
  brief: hides a cut stream
- title: It rounds integers above 2^53 in streamed arguments
  scenarios: [big-integers]
  where: "@langchain/core dist/utils/json.js:23"
  why: >-
    The parser of streamed arguments reads every number as a double. In a JSON reply AWS's client makes it a bigint,
    which the check against the schema refuses, and the model is told.
  raw: true
  remedies: [typed-tools]
- title: It rebuilds arguments on their way to the tool
  scenarios: [proto-key, node-and-args]
  where: "@langchain/langgraph dist/constants.js:510-519"
  why: Each call travels in a Send, whose copy loses a __proto__ key and turns any object with node and args into a Send, which adds lg_name.
  remedies: [version-v1]
