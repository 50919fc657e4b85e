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
        },
        memory="a session of InMemoryRunner",
        note=(
            "These are ADK's own adapters; for OpenAI's two APIs its guide teaches "
            "only LiteLlm, which is not measured. "
            "Tools with a plain JSON Schema subclass BaseTool, which lacks FunctionTool's check for missing arguments."
        ),
    ),
)
