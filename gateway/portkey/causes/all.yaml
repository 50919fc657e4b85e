# The package holds only a minified bundle, so a cause names a text to search for in it.
causes:
  - title: Gemini's calls end in the finish reason stop
    where: build/start-server.js, at [qa.STOP,Ta.stop]
    why: >-
      Gemini says STOP after calls too, and Portkey maps that word with no look at the reply. A client that runs tools
      on tool_calls runs none.
    cells:
      - providers: [gemini]
        code: wrong-stop
        scenarios: [one-call, usage-summed, retry-429-after-tool, retry-cut-after-tool, retry-reset-after-tool]

  - title: Gemini's streamed calls all get index 0
    where: build/start-server.js, at if(e.functionCall)return{index:t
    why: The index is the call's place within its chunk, so a client joins two calls into one.
    cells:
      - {providers: [gemini], code: misleading-reply, scenarios: [parallel-calls-plain, gemini-first-call-signed]}

  - title: Text beside a call does not go back to Gemini
    where: build/start-server.js, at r.tool_calls?r.tool_calls.forEach
    why: Of an assistant message that has calls, it reads only the calls.
    cells:
      - {providers: [gemini], code: lost-text, scenarios: [text-before-call]}

  - title: A const in a schema is sent to Gemini, which refuses it
    where: build/start-server.js, at delete e.additional_properties
    why: It takes out three keywords that Gemini's parameters lack, and not this one.
    cells:
      - {providers: [gemini], scenarios: [schema-keywords]}

  - title: A refusal, a full context or a failed call becomes stop
    where: build/start-server.js, at const a=ja.get(e);return a||Ta.stop
    why: >-
      Its table maps RECITATION and MALFORMED_FUNCTION_CALL to stop, and so does the default, for refusal,
      model_context_window_exceeded and malformed_tool_use.
    avoid: >-
      the header x-portkey-strict-open-ai-compliance, set to false, passes on the provider's own word. A reply with
      calls then ends in tool_use or STOP, and not in tool_calls.
    cells:
      - clients: [chat]
        scenarios:
          - content-filter
          - converse-context-window-exceeded
          - converse-malformed-tool-use
          - gemini-malformed-function-call
          - gemini-recitation
          - messages-context-window-exceeded
          - messages-refusal
          - messages-refusal-mid-call

  - title: A guardrail, a filter or a failed call becomes end_turn
    where: build/start-server.js, at [Sa.guardrail_intervened,wa.end_turn]
    why: For a Messages client, its table and its default give end_turn for each of these stop reasons of Converse.
    cells:
      - clients: [messages]
        scenarios: [content-filter, converse-context-window-exceeded, converse-guardrail, converse-malformed-tool-use]

  - title: An error in Converse's stream ends the reply as a success
    where: build/start-server.js, at if(o.message)return s=t
    why: For an event with a message, it writes a stop and [DONE], and drops the message.
    cells:
      - {clients: [chat], providers: [converse], scenarios: [converse-throttled-in-stream, error-in-stream, tool-use-failed]}

  - title: Integers above 2^53 are rounded
    where: build/start-server.js, at JSON.parse(e.function.arguments)
    why: >-
      Requests and replies are parsed into JavaScript numbers and written again, even from Messages to Messages.
      An order's id changes on its way to the tool, or back to the model.
    cells:
      - {scenarios: [big-integers], code: wrong-arguments}
      - {scenarios: [big-integers], code: wrong-history}

  - title: Strict mode is dropped
    where: build/start-server.js, at inputSchema:{json:e.function.parameters}
    why: For Converse, and likewise for Messages, each tool is built anew without strict.
    cells:
      - {scenarios: [strict-tools], code: lost-setting}

  - title: parallel_tool_calls and reasoning_effort do not reach Claude
    where: build/start-server.js, at thinking:{param:"thinking",required:!1}
    why: >-
      A provider gets only the parameters in its table, and the rest are dropped without a word. Portkey's docs ask for
      reasoning with a field of their own, thinking.
    cells:
      - {scenarios: [no-parallel-calls, reasoning-asked], code: lost-setting}
