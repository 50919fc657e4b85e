- name: typed-tools
  how: Give the tool a Zod schema. z.number().int() refuses an integer above 2^53, and the model is told.
  cost: The call does not run, so such a number must be declared as a string.
- name: count-blocks
  how: >-
    Count the calls and text that each reply streams in a ModelStreamUpdateEvent hook, and throw in an
    AfterModelCallEvent hook if its message holds less.
  cost: The run ends with an error, and no call of that reply runs; on chat, that is every reply with parallel calls.
  leaves:
    - parallel-calls-plain
    - agent-tool-sibling
    - approval-after-sibling
    - approval-after-turn
    - approval-after-unknown
    - approval-both
    - approval-mixed
    - approval-refused-sibling
    - approval-then-sibling
  breaks: [cancel-in-tool]
- name: check-reply
  how: >-
    Throw in an AfterModelCallEvent hook on a reply that has neither text nor calls, and in a ModelStreamUpdateEvent
    hook on text that is no string.
  cost: The run ends with an error, and what the reply held is still lost.
- name: run-every-call
  how: In a middleware on InvokeModelStage.Output, change the stop reason endTurn to toolUse if the reply has calls.
  cost: Where a provider ends the turn to disown a call, that call runs too.
- name: client-timeout
  how: Set a timeout in clientConfig.
  cost: A reply that is slow to start fails too, and the timeout ends no wait in the middle of one.
  leaves: [cancel-in-reply, stall-mid-reply]
