- title: Any reply without a call ends the run as a success
  scenarios: [empty-answer]
  where: dist/agents/ReactAgent.js:386
  why: The agent exits when the message has no tool_calls, also when it has no text.
  remedies: [require-text-or-call]
- title: It takes any stream that ends for a whole reply
  scenarios: [stream-cut-mid-text, error-in-stream]
  where: "@langchain/google dist/chat_models/handlers/generate_content.js:225-227"
  why: >-
    The loop over chunks ends with the stream, and nothing checks that a finish reason came. An error in the stream is
    no event, so the parser skips it.
  remedies: [check-finish-reason]
  brief: hides a cut stream
- title: In a stream, it takes a blocked prompt for an empty answer
  scenarios: [gemini-prompt-blocked]
  where: "@langchain/google dist/chat_models/handlers/generate_content.js:168-182"
  why: Of a chunk without candidates only the usage is read. For a JSON reply, line 81 throws on its promptFeedback.
  remedies: [check-finish-reason]
- title: It rebuilds arguments on their way to the tool
  scenarios: [proto-key, node-and-args]
  where: "@langchain/langgraph dist/constants.js:510-519"
  why: Each call travels in a Send, whose copy loses a __proto__ key and turns any object with node and args into a Send, which adds lg_name.
  remedies: [version-v1]
- title: After a pause, it swaps an approved call's result with a refusal
  scenarios: [gemini-approval-order]
  where: langchain dist/agents/middleware/hitl.js:679
  why: >-
    A refusal enters the history before the approved tools run, and the adapter sends results in that order. Where the
    provider gave no ids, the model is told that the refused call ran, and not the approved one.
  brief: swaps results after a pause
