format: 1
class: standard
ordinary: [chat, responses, messages, gemini, converse]
about: Twelve prompts make over fifty messages, which is past the default window of frameworks that trim.
good: Keeps the latest prompts, and each call beside its result, also if it trims old ones.
evidence:
  grade: reported
  note: trimming left a result without its call, which the provider refused
  urls:
    - https://github.com/ag2ai/ag2/pull/2798
    - https://github.com/spring-projects/spring-ai/pull/6029
    - https://developers.openai.com/api/docs/guides/conversation-state
    - https://platform.claude.com/docs/en/build-with-claude/working-with-messages
    - https://docs.aws.amazon.com/bedrock/latest/userguide/conversation-inference.html
    - https://ai.google.dev/gemini-api/docs/function-calling
control: follow-up
prompt: What is 12 * 34?
turns:
  - calls: [{name: calculator, arguments: {expression: "12 * 34"}}]
then:
  - prompt: What is 2 squared?
    turns:
      - calls: [{name: calculator, arguments: {expression: "2 ** 2"}}]
  - prompt: What is 3 squared, and 3 cubed?
    turns:
      - calls: [{name: calculator, arguments: {expression: "3 ** 2"}}]
      - calls: [{name: calculator, arguments: {expression: "3 ** 3"}}]
  - prompt: What is 4 squared, and 4 cubed?
    turns:
      - calls: [{name: calculator, arguments: {expression: "4 ** 2"}}]
      - calls: [{name: calculator, arguments: {expression: "4 ** 3"}}]
  - prompt: What is 5 squared?
    turns:
      - calls: [{name: calculator, arguments: {expression: "5 ** 2"}}]
  - prompt: What is 6 squared?
    turns:
      - calls: [{name: calculator, arguments: {expression: "6 ** 2"}}]
  - prompt: What is 7 squared?
    turns:
      - calls: [{name: calculator, arguments: {expression: "7 ** 2"}}]
  - prompt: What is 8 squared?
    turns:
      - calls: [{name: calculator, arguments: {expression: "8 ** 2"}}]
  - prompt: What is 9 squared?
    turns:
      - calls: [{name: calculator, arguments: {expression: "9 ** 2"}}]
  - prompt: What is 10 squared?
    turns:
      - calls: [{name: calculator, arguments: {expression: "10 ** 2"}}]
  - prompt: What is 11 squared?
    turns:
      - calls: [{name: calculator, arguments: {expression: "11 ** 2"}}]
  - prompt: What is 12 squared?
    turns:
      - calls: [{name: calculator, arguments: {expression: "12 ** 2"}}]
