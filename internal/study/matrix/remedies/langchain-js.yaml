- name: typed-tools
  how: Give the tool a Zod schema. z.number().int() refuses an integer above 2^53, and the model is told.
  cost: The call does not run, so such a number must be declared as a string.
- name: require-text-or-call
  how: >-
    In a middleware's wrapModelCall, throw on a reply that has invalid_tool_calls, has neither text nor calls, or
    lacks the call that it announces.
  cost: The run ends with an error, and the model gets no chance to mend its call.
  leaves: [messages-schema-enforcement-failed]
  breaks: [messages-server-tool-blocks]
- name: parse-arguments
  how: In a middleware's wrapModelCall, read the args of each of tool_call_chunks with JSON.parse, which throws.
  cost: The run ends with an error, and the model gets no chance to mend its call.
- name: disable-streaming
  how: "Give the model disableStreaming: true, and show the whole AIMessage that then comes in place of chunks."
  cost: >-
    No text is shown until its reply has ended, and a call that would have run on cut arguments is dropped, which
    leaves an empty answer.
  breaks: [args-empty, args-null]
- name: check-finish-reason
  how: >-
    Give the model a handleLLMEnd callback with raiseError and awaitHandlers, and throw if a reply has no finish
    reason, or that of a token limit or a filter. On chat it is in generationInfo.
  cost: >-
    The run ends with an error that lacks the provider's message, and fails on a provider that sends no finish reason.
  breaks: [finish-missing]
- name: refusal-middleware
  how: Add modelRefusalMiddleware(), which turns a refusal into an error.
  cost: The run ends with that error, and a refusal that is streamed on chat is still lost.
  leaves: [refusal-field]
- name: version-v1
  how: 'Give createAgent version: "v1".'
  cost: All calls of a reply run as one step of the graph, and no longer each as a task of its own.
  leaves: [proto-key]
  breaks: [id-reused-across-turns, messages-id-per-reply, responses-call-id-per-reply]
- name: output-version-v1
  how: 'Give the model outputVersion: "v1", so that the history is built from the message itself.'
  cost: A message's content becomes a list of LangChain's standard blocks, which code that reads it must expect.
  breaks:
    - responses-approval-reasoning
    - responses-echo-reasoning-text
    - responses-follow-up-reasoning
    - responses-server-tool
