# The adapter for clients that speak Gemini's API, when the provider speaks another.
causes:
  - title: Two calls of one tool get the same id
    where: google_genai/adapters/transformation.py:565-604
    why: >-
      Each call and result in a Gemini client's history is named call_ and the tool's name. On the way to Converse the
      second call and its result are then dropped. On the way to Messages the second call is dropped, and the first
      gets both results.
    cells:
      - clients: [gemini]
        providers: [messages, converse]
        scenarios: [follow-up-two-calls, one-fails-in-batch, same-call-twice, three-calls, retry-reset]

  - title: A Gemini client gets no reasoning and no signature
    where: google_genai/adapters/transformation.py:765-877
    why: Only a reply's text and calls become parts. So the provider's signed reasoning cannot go back either.
    cells:
      - clients: [gemini]
        code: lost-field
        scenarios:
          - reasoning-content
          - reasoning-field
          - echo-reasoning-content
          - reject-extra-message-fields
          - converse-signature-comes-last
          - converse-empty-text-first
          - converse-thinking-last
          - converse-thinking-unsigned
          - converse-reasoning-only
          - converse-redacted-thinking
          - messages-redacted-thinking
          - messages-signature-comes-last
          - messages-thinking-before-answer
          - messages-delta-in-wrong-block
          - messages-thinking-unsigned
          - messages-echo-thinking
          - messages-thinking-unchanged
          - messages-thinking-empty
          - responses-reasoning-summary
          - responses-reasoning-closes-late
          - responses-reasoning-text
          - responses-echo-reasoning-text
          - responses-reasoning-then-calls
          - responses-encrypted-content-changes
          - responses-item-ids-checked
          - responses-nothing-stored
          - responses-reasoning-paired

  - title: A Gemini client's thinkingConfig is dropped
    where: google_genai/adapters/transformation.py:397-414
    why: It copies five settings of generationConfig, and this is not among them.
    cells:
      - {clients: [gemini], scenarios: [reasoning-asked]}

  - title: A Gemini client's choice of one tool becomes a choice of any
    where: google_genai/adapters/transformation.py:503-514
    why: It reads the mode, and not allowedFunctionNames.
    cells:
      - {clients: [gemini], scenarios: [choice-named]}

  - title: A streamed call is lost unless its arguments parse
    where: google_genai/adapters/transformation.py:853-875
    why: >-
      A call is written only once its arguments are JSON, and the wrapper that the proxy uses drops what is left at
      the end. That loses a broken call, and a good one that has no arguments.
    cells:
      - clients: [gemini]
        mode: stream
        code: lost-call
        scenarios:
          - args-empty
          - args-null
          - converse-args-absent
          - malformed-arguments
          - length-mislabelled
          - messages-input-in-start

  - title: Broken arguments reach a Gemini client as {}
    where: google_genai/adapters/transformation.py:784-789
    why: Without a stream, a call that does not parse is passed on with no arguments, so the client runs it.
    cells:
      - {clients: [gemini], mode: json, scenarios: [malformed-arguments]}
