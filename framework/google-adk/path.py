import os

from plumbing import Adapter, Facts, serve

# ADK's spans go to whatever OpenTelemetry provider the environment names.
os.environ["OTEL_SDK_DISABLED"] = "true"

serve(
    __file__,
    Facts(
        name="google-adk",
        framework="google-adk",
        constructor="Agent",
        adapters={
            "chat": Adapter("OpenAILlm", "openai"),
            "responses": Adapter("OpenAIResponsesLlm", "openai"),
            "messages": Adapter("AnthropicLlm", "anthropic"),
            "gemini": Adapter("Gemini", "google-genai"),
        },
        default_api="gemini",
        memory="a session of InMemoryRunner",
        streaming="the partial events of StreamingMode.SSE",
        features={
            "approval": "check_require_confirmation, and adk_request_confirmation",
            "restart": "SqliteSessionService",
            "handoff": "sub_agents, and transfer_to_agent",
            "agent-tool": "a sub-agent in the mode single_turn",
            "nested-approval": "the single_turn agent's request for confirmation",
            "overlap": "one Runner for all, with a session each",
        },
        note=(
            "These are ADK's own adapters, and it has none for Converse; for OpenAI's two APIs its guide teaches only "
            "LiteLlm, which is not measured. Tools with a plain JSON Schema subclass BaseTool, which lacks "
            "FunctionTool's check for missing arguments. It records a failed reply in an event's error_code, which the "
            "path passes on as unraised. Parts that are marked as thoughts are left out of the answer and the streamed "
            "text, as ADK's own console does; the example of StreamingMode.SSE would print them."
        ),
    ),
)
