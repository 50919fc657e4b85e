format: 1
apis: [converse]
class: dialect
about: A call without arguments starts and stops, with no delta between.
good: Runs it with {}.
evidence:
  grade: reported
  reported: {bedrock: ""}
  urls:
    - https://github.com/vercel/ai/pull/14894
    - https://github.com/open-telemetry/opentelemetry-java-instrumentation/pull/18783
script: no-arguments
dialects: [args-absent]
