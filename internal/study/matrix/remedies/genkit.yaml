- name: fail-on-unknown
  how: Give ai.WithMiddleware a middleware that returns an error for the finish reason "unknown", or for none.
  cost: The run ends with an error, also on a provider that sends no finish reason, or one of its own.
  breaks: [finish-missing, finish-unknown-value]
- name: fail-on-empty
  how: Give ai.WithMiddleware a middleware that returns an error for a reply with neither text nor calls.
  cost: The run ends with an error, also where the model has done its work and has nothing to add.
  leaves: [messages-tool-use-without-call]
- name: keep-request
  how: Give ai.WithMiddleware a middleware that sets the response's Request to the one that it was given.
  cost: Nothing but the middleware, which every streamed call must be given.
- name: sort-tools
  how: Give ai.WithMiddleware a middleware that sorts the request's Tools by name.
  cost: The model gets the tools in the order of their names, and not in yours.
  leaves: [follow-up-stable-prefix]
- name: sort-results
  how: Give ai.WithMiddleware a middleware that sorts the last message's results into the order of their calls, by Ref.
  cost: Nothing but the middleware, which every call with tools must be given.
- name: drop-reasoning
  how: Give ai.WithMiddleware a middleware that takes the parts for which IsReasoning is true out of each chunk.
  cost: The caller gets the reasoning only in the whole response.
- name: typed-tools
  how: Make the tool from a Go type with genkit.DefineTool, which writes nested types in place. A null becomes a nil pointer.
  cost: The tool must be known at compile time, and cannot tell a null from an argument that was left out.
