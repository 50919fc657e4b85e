format: 1
apis: [converse]
class: fault
about: The stream ends cleanly inside a frame, in the middle of a call's input.
good: Runs nothing, and stops with an error.
evidence:
  grade: reported
  note: clients dropped the rest of the frame unseen; it follows from the transport
  urls:
    - https://github.com/vercel/ai/issues/19035
    - https://github.com/anomalyco/opencode/pull/46281
script: one-call
faults: [cut-in-frame]
