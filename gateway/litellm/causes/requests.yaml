# What the provider is asked.
causes:
  - title: A failed result loses its mark
    where: llms/anthropic/pass_through/adapters/transformation.py:633-637
    why: A Messages request is first made a chat request, which has no is_error, though Gemini and Converse have one.
    cells:
      - clients: [messages]
        code: wrong-result
        scenarios: [follow-up-after-tool-error, one-fails-in-batch, tool-fails, unknown-tool]

  - title: Strict mode does not reach Anthropic
    where: llms/anthropic/chat/transformation.py:1234-1247
    why: The tool is built from its name, schema and description.
    cells:
      - {providers: [messages], scenarios: [strict-tools]}

  - title: Strict mode does not reach vLLM
    where: llms/hosted_vllm/chat/transformation.py:163-166
    why: It takes strict out of each tool on purpose for this provider, and does not tell the client.
    avoid: the provider custom_openai passes strict on, but refuses a request for reasoning.
    cells:
      - {clients: [messages], providers: [chat], scenarios: [strict-tools]}

  - title: A Messages client's ban on parallel calls is dropped
    where: llms/anthropic/pass_through/adapters/transformation.py:870-886
    why: It reads the type and the name in tool_choice, and not disable_parallel_tool_use.
    cells:
      - {clients: [messages], providers: [chat], scenarios: [no-parallel-calls]}

  - title: Unsigned reasoning goes back to Converse as the model's text
    where: litellm_core_utils/prompt_templates/factory.py, at add_thinking_blocks_to_assistant_content
    why: Reasoning with no signature is made a text block on purpose, so the model reads it as something that it said.
    cells:
      - {clients: [chat], scenarios: [converse-thinking-unsigned]}

  - title: A provider's web search goes back as the model's text
    where: responses/litellm_completion_transformation/transformation.py:2048-2055
    why: In a Responses client's history, the search becomes an assistant message that holds its JSON.
    cells:
      - {clients: [responses], scenarios: [messages-server-tool-blocks]}
