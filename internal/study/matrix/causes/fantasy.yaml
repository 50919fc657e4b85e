- title: It repairs cut arguments and runs the call
  scenarios: [length-mid-arguments, length-mislabelled, stream-cut-mid-arguments, index-drifts]
  where: agent.go:1157
  why: By default, arguments that do not parse go through jsonrepair and then run, whatever the finish reason.
  avoid: >-
    Give a repair function that returns an error: WithRepairToolCall for Generate, and
    AgentStreamCall.RepairToolCall for Stream, which ignores the agent's option.
- title: It merges streamed calls that share an index
  scenarios: [index-always-zero, index-missing]
  where: providers/openai/language_model.go:382
  why: >-
    Calls are keyed by index alone, and a missing index reads as 0, so the second call's arguments are added to the first's.
    The default repair then cuts them off, and only the first call runs.
- title: It passes streamed content parts on as raw JSON
  scenarios: [content-parts-array]
  where: openai/openai-go/v3 internal/apijson/decoder.go:517
  why: The SDK puts the array's JSON text in the string field and only marks the field as invalid. Fantasy takes it for text.
- title: It takes an empty reply for an answer
  scenarios: [empty-answer]
  where: agent.go:612
  why: Any step without calls ends the run as a success, even one without text. Stream does the same at line 1737.
- title: It reads only the first choice
  scenarios: [calls-in-second-choice]
  where: providers/openai/language_model.go:261
  why: The other choices of a JSON reply are dropped, with any calls in them.
- title: It drops a refusal
  scenarios: [refusal-field]
  where: providers/openai/language_model.go:263
  why: It reads the content and never the refusal field, here and for a stream at line 352.
- title: It reads usage only at the top of a chunk
  scenarios: [usage-in-choice, usage-in-x-groq]
  where: providers/openai/language_model_hooks.go:234
  why: The default hook takes the standard usage field and no other.
- title: It has no place for a schema's definitions
  scenarios: [schema-with-defs]
  where: agent.go:1111
  why: A tool gives only its properties and the required names, from which the schema is built anew. So $defs is lost, and each $ref leads nowhere.
