format: 1
apis: [responses]
class: dialect
about: Both calls open before either is done, and no event has an output_index.
good: Routes events by their item_id.
evidence:
  grade: reported
  reported: {llamacpp: ""}
  urls:
    - https://github.com/can1357/oh-my-pi/pull/2016
    - https://github.com/can1357/oh-my-pi/pull/1971
script: parallel-calls-plain
dialects: [calls-overlap]
