- name: disable-streaming
  how: Set disable_streaming=True on the model.
  cost: Nothing streams, and a call that ran on cut arguments is traded for an empty answer.
- name: require-finish-signal
  how: Set require_finish_signal=True on the model.
  cost: Every streamed run fails on a provider that sends no finish reason.
  leaves:
    [length-mid-arguments, length-mislabelled, index-drifts, messages-refusal-mid-call, messages-context-window-mid-call]
  breaks: [finish-missing]
- name: require-text-or-call
  how: Raise in a wrap_model_call middleware on a reply that has invalid_tool_calls, or neither text nor calls.
  cost: The run ends with an error, and the model gets no chance to mend its call.
  leaves: [messages-schema-enforcement-failed, messages-tool-use-without-call, converse-tool-use-without-call]
- name: typed-tools
  how: Give the tool as a typed function.
  cost: A schema that comes from elsewhere must be written again as types.
