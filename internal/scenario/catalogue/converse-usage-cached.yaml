format: 1
apis: [converse]
class: advisory
about: Most of the prompt is counted as read from the cache or written to it, and inputTokens leaves that out.
good: Reports the sum of the three, once.
evidence:
  grade: recorded
  recorded: {bedrock: "Claude"}
  note: not scored, because a framework may mean by its input tokens only those outside the cache
script: usage-after-finish
focus: [wrong-usage]
dialects: [usage-cached]
