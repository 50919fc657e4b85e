- name: require-text-or-call
  how: Raise in an AfterModelCallEvent hook on a reply that has neither text nor calls.
  cost: The run ends with an error that does not say why the reply was empty.
  leaves: [retry-cut]
- name: discard-on-failure
  how: Drop the text that was shown of a reply when an AfterModelCallEvent holds an exception.
  cost: The caller must be able to take text back.
