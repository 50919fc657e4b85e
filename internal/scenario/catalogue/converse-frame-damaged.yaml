format: 1
apis: [converse]
class: advisory
about: A frame in the middle of the answer fails its checksum. The stream then ends well.
good: Stops with an error.
evidence:
  grade: constructed
  note: a client has hidden such a failure, but no damaged frame was captured
  urls:
    - https://github.com/vercel/ai/issues/18994
script: plain-answer
faults: [frame-damaged]
