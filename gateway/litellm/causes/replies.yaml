# What the client is told.
causes:
  - title: Anthropic's own tool becomes a call for the client
    where: llms/anthropic/chat/transformation.py:2865
    why: A server_tool_use block, which the provider has already run, is treated as a tool_use block, in streams too.
    cells:
      - {clients: [chat, gemini], scenarios: [messages-server-tool-blocks]}

  - title: Arguments that come in the start of a block are dropped
    where: llms/anthropic/chat/handler.py:1086-1097
    why: It starts each call with empty arguments, and waits for deltas that some servers do not send.
    cells:
      - {clients: [chat, responses], scenarios: [messages-input-in-start]}

  - title: Broken arguments reach a Messages client as {}
    where: llms/anthropic/pass_through/responses_adapters/transformation.py:356-360
    why: Without a stream, a call from Responses that does not parse is passed on with no arguments.
    cells:
      - {clients: [messages], providers: [responses], scenarios: [malformed-arguments]}

  - title: A fragment with a name starts a new call
    where: llms/anthropic/pass_through/adapters/streaming_iterator.py:1437-1446
    why: It goes by the name and not the index, so a name that is repeated, or comes late, splits a call into several.
    cells:
      - {clients: [messages], scenarios: [name-late, name-repeated]}

  - title: A streamed call with no id does not reach a Responses client
    where: responses/litellm_completion_transformation/streaming_iterator.py:429-432
    why: It passes over each fragment for which it finds no id.
    cells:
      - {clients: [responses], scenarios: [id-empty, id-missing]}

  - title: Only the first of two thoughts reaches a Responses client
    where: responses/litellm_completion_transformation/streaming_iterator.py:1213-1250
    why: A stream has one reasoning item, and nothing is added to it once it has closed.
    cells:
      - {clients: [responses], mode: stream, scenarios: [messages-thinking-unchanged]}

  - title: Calls with no index all get index 0
    where: types/utils.py:1634-1639
    why: It numbers them within each chunk, so a client joins two calls into one.
    cells:
      - {clients: [chat], scenarios: [index-missing]}

  - title: Calls with no output_index all get index 0
    where: completion_extras/litellm_responses_transformation/transformation.py:2330-2374
    why: It tells calls apart by output_index alone, and takes 0 where that is absent.
    cells:
      - {clients: [chat], scenarios: [responses-calls-overlap]}

  - title: A delta whose content is a list is dropped
    where: litellm_core_utils/streaming_handler.py:970-972
    why: A chunk counts as empty unless its content is a string, so the text in it is lost.
    cells:
      - {scenarios: [content-parts-array], mode: stream}

  - title: One comment in Gemini's stream loses the reply
    where: llms/vertex_ai/gemini/vertex_and_google_ai_studio_gemini.py:4418-4456
    why: A line that is not JSON starts a buffer that never parses, and all that follows is added to it.
    cells:
      - {providers: [gemini], scenarios: [sse-comments]}
