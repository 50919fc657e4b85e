from plumbing import Adapter, Facts, serve

serve(
    __file__,
    Facts(
        name="openai-agents-py",
        framework="openai-agents",
        constructor="Agent",
        adapters={
            "chat": Adapter("OpenAIChatCompletionsModel", "openai"),
            "responses": Adapter("OpenAIResponsesModel", "openai"),
            "messages": Adapter("AnyLLMModel", "any-llm-sdk", "anthropic"),
        },
        default_api="responses",
        memory="SQLiteSession",
        streaming="the text deltas of Runner.run_streamed",
        features={
            "approval": "needs_approval, and RunState",
            "running-usage": "a RunState carries its usage",
            "restart": "RunState.to_string, and SQLiteSession",
            "handoff": "handoffs",
            "agent-tool": "Agent.as_tool",
            "nested-approval": "the outer run's interruptions",
            "overlap": "one Agent for all",
        },
        note=(
            "A result has no stop reason, so the path passes on the status of the last item in raw_responses. On chat "
            "and Messages that is always completed. A tool with a plain JSON Schema gets its arguments as raw text, "
            "which @function_tool would parse. It speaks Messages through its Any-LLM adapter; its other adapter, for "
            "LiteLLM, is not measured. It has none of its own for Gemini or Converse."
        ),
    ),
)
