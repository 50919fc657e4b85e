format: 1
apis: [gemini]
class: standard
about: Before the call and before the answer stands a text that is marked as a thought.
good: Keeps the thoughts out of the answer.
evidence:
  grade: reported
  reported: {gemini: "2.5 Flash"}
  note: not ordinary, because a client must ask for them
  urls:
    - https://github.com/diegosouzapw/OmniRoute/issues/1298
    - https://github.com/flachesis/gemini-rust/issues/29
script: one-call
dialects: [thought-parts]
settings: {extra: {generationConfig: {thinkingConfig: {includeThoughts: true}}}}
