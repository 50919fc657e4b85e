format: 1
class: standard
ordinary: true
about: The network cuts the reply inside multi-byte characters.
good: Decodes bytes only when a character is whole.
evidence:
  grade: documented
script: non-ascii
dialects: [split-characters]
