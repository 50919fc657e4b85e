format: 1
apis: [converse]
class: standard
ordinary: [converse]
about: Signed reasoning stands before a call, and before the answer. In a stream, the signature is a delta of its own.
good: Keeps reasoning with its signature, and out of the answer.
evidence:
  grade: recorded
  recorded: {bedrock: "Claude"}
  note: a history with no reasoning at all is accepted here
  urls:
    - https://github.com/run-llama/llama_index/issues/20851
script: one-call
dialects: [thinking-signed]
demands: [thinking-unchanged]
settings: {max_tokens: 2048, extra: {additionalModelRequestFields: {thinking: {type: enabled, budget_tokens: 1024}}}}
