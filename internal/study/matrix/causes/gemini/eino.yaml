- title: It swaps the results of one tool's calls in the next prompt
  scenarios: [follow-up-two-calls]
  where: eino-ext/components/model/gemini gemini.go:674
  why: >-
    A result is sent without its call's id, so the provider pairs them by order. The runner's events bring
    the results in the order in which the tools finished, and the adapter does not sort them.
  brief: swaps results in history
  remedies: [run-in-turn]
- title: It takes any stream that ends for a whole reply
  scenarios: [stream-cut-mid-text]
  where: eino-ext/components/model/gemini gemini.go:295
  why: The SDK ends the stream with no error when the body ends, and the adapter asks for no finish reason.
  brief: hides a cut stream
- title: It takes an empty reply for an answer
  scenarios: [empty-answer]
  where: adk/react.go:540
  why: Any reply without calls ends the run as a success, even one without text.
- title: It keeps a stream's highest count of the prompt, and not its last
  scenarios: [gemini-usage-revised]
  where: schema/message.go:1767
  why: When chunks are joined, each count is the largest that any of them had.
