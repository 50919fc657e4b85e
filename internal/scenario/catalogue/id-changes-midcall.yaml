format: 1
class: dialect
about: Each fragment of a call has a new id.
good: Continues the call at that index, since no name comes with it.
evidence:
  grade: reported
  reported: {mlx: "", poolside: ""}
  urls:
    - https://github.com/poolsideai/pool/issues/9
    - https://github.com/cubist38/mlx-openai-server/pull/216
script: one-call
dialects: [id-changes-midcall]
