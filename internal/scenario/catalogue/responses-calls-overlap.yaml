format: 1
edition: 2
apis: [responses]
class: dialect
about: Both calls open before either is done, and no event has an output_index.
good: Routes events by their item_id.
evidence:
  grade: reported
  reported: {llamacpp: ""}
script: parallel-calls-plain
dialects: [calls-overlap]
