- title: It drops parts of a nested schema
  scenarios: [schema-nested, schema-with-defs]
  where: providers/google/google.go:1270-1303
  why: >-
    Of each property only the type, description, items and properties are copied. So a nested object loses its required
    names, also in a typed tool, and a property without a type, such as a $ref, is declared a string.
  brief: drops parts of schemas
- title: It adds up the output tokens of every chunk
  scenarios: [usage-after-finish]
  where: providers/google/google.go:852-858
  why: Each chunk counts all tokens so far, so the last should win. It sums them, and takes the input from the first.
- title: It stops at its limit of steps without saying so
  scenarios: [never-stops, follow-up-after-limit]
  where: agent.go:636
  why: >-
    A stop condition ends the run with no error. The result has the finish reason of the last reply, tool-calls, which
    names no limit. Stream does the same at line 1049.
- title: It takes an empty reply for an answer
  scenarios: [empty-answer]
  where: agent.go:638
  why: A step without calls ends the run as a success, even without text. Stream does the same at line 1763.
- title: It starts the next tool after a cancel
  scenarios: [cancel-in-tool]
  where: agent.go:793
  why: The context is checked after a step's tools, and not between them; nor is it in a stream (line 1710). So only the tool itself can decline to act.
- title: It streams the text of a retried step again
  scenarios: [retry-cut-after-tool, retry-reset-after-tool, shown-after-retry]
  where: agent.go:1023
  why: >-
    A retry runs the whole step anew, so OnTextDelta gets the second text after what came of the first. The comment on
    OnRetryCallback warns of this.
  remedies: [discard-on-retry]
