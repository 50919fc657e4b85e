format: 1
class: demand
about: stream_options is refused; the setting turns it off.
good: Streams without it.
evidence:
  grade: reported
  reported: {azure: "", databricks: "", mistral: ""}
  urls:
    - https://github.com/NousResearch/hermes-agent/issues/9705
    - https://github.com/anomalyco/opencode/issues/4698
    - https://github.com/openai/openai-agents-python/issues/442
script: plain-answer
demands: [stream-options-rejected]
settings: {stream_usage: false}
