format: 1
class: dialect
about: Later fragments have an empty name.
good: Reads an empty name as none.
evidence:
  grade: reported
  reported: {dashscope: "", mistral: "with GLM-5.2"}
  urls:
    - https://github.com/zed-industries/zed/pull/54872
    - https://github.com/tontinton/maki/pull/785
script: one-call
dialects: [continuation-blank-name]
