format: 1
class: dialect
about: A tool with no parameters gets null as its arguments.
good: Runs it with {}.
evidence:
  grade: reported
  reported: {anthropic: "behind GitHub Copilot"}
  urls:
    - https://github.com/simonw/llm/pull/1170
    - https://github.com/langchain-ai/langchain/pull/34242
script: no-arguments
dialects: [args-null]
