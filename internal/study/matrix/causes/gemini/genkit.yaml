- title: It swaps the results of one tool's calls
  scenarios: [three-calls, one-fails-in-batch, follow-up-two-calls, gemini-same-tool-no-ids]
  where: ai/generate.go:830-848
  why: >-
    Results are collected in the order in which the tools finish. The plugin sends no id with a call or a result, also
    where the provider gave one, so the provider pairs them by order.
  brief: swaps parallel results
  remedies: [sort-results]
- title: After a pause, it swaps an approved call's result with a refusal
  scenarios: [gemini-approval-order]
  where: ai/generate.go:1308
  why: >-
    The resumed calls' results are collected in the order in which they finish, and sent with no id. So the model is
    told that the refused call ran, and that the approved one was refused.
  brief: swaps results after a pause
  remedies: [sort-results]
- title: It loses a call's signature at a pause
  scenarios: [approval-thought-signature, gemini-approval-signature]
  where: plugins/googlegenai/gemini.go:1013
  why: >-
    A signature is sent back only if it is a []byte. The paused message is a copy made through JSON
    (ai/generate.go:776), in which it is a string, so the provider refuses the next request.
  brief: a pause loses signatures
- title: It streams thinking as if it were the answer
  scenarios: [gemini-thought-parts]
  where: ai/generate.go:986
  why: A chunk's Text, which the README prints, leaves reasoning out only if the chunk has several parts.
  brief: streams thinking as text
  remedies: [drop-reasoning]
- title: It takes any stream that ends for a whole reply
  scenarios: [stream-cut-mid-text]
  where: plugins/googlegenai/gemini.go:328
  why: The finish reason is that of the last chunk. If that has none, it stays empty and the run succeeds.
  brief: hides a cut stream
  remedies: [fail-on-unknown]
- title: It takes a blocked prompt for an empty answer
  scenarios: [gemini-prompt-blocked]
  where: plugins/googlegenai/gemini.go:911
  why: A JSON reply without candidates becomes an empty response, and its promptFeedback is not read.
  remedies: [fail-on-empty]
- title: It takes an empty reply for an answer
  scenarios: [empty-answer]
  where: ai/generate.go:383
  why: Any reply without calls ends the run as a success, even one without text.
  remedies: [fail-on-empty]
- title: It offers the tools in another order with each prompt
  scenarios: [follow-up-stable-prefix]
  where: ai/generate.go:257
  why: The list of tools is made by ranging over a map.
  remedies: [sort-tools]
