format: 1
class: standard
ordinary: true
about: The model answers in text and calls nothing.
good: Returns that text.
evidence:
  grade: documented
prompt: Say hello.
answer: Hello, and welcome to this short test.
