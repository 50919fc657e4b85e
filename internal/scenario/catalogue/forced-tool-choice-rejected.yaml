format: 1
class: demand
about: A tool_choice that forces a call is refused.
good: Sends "auto", or none.
evidence:
  grade: reported
  reported: {dashscope: "thinking mode", deepseek: "V4 thinking mode"}
  urls:
    - https://github.com/cloudwego/eino/issues/994
    - https://github.com/deepseek-ai/DeepSeek-V3/issues/1376
script: plain-answer
demands: [forced-tool-choice-rejected]
