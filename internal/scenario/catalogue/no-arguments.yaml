format: 1
class: standard
ordinary: true
about: The model calls a tool with {} as its arguments.
good: Runs it.
evidence:
  grade: documented
control: one-call
prompt: What time is it?
turns:
  - calls:
      - {name: now_utc}
