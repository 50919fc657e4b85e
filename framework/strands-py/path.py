import os

from plumbing import Adapter, Facts, serve

# Its spans go to whatever OpenTelemetry provider the environment names.
os.environ["OTEL_SDK_DISABLED"] = "true"

serve(
    __file__,
    Facts(
        name="strands-py",
        framework="strands-agents",
        constructor="Agent",
        adapters={
            "chat": Adapter("OpenAIModel", "openai"),
            "responses": Adapter("OpenAIResponsesModel", "openai"),
            "messages": Adapter("AnthropicModel", "anthropic"),
            "gemini": Adapter("GeminiModel", "google-genai"),
            "converse": Adapter("BedrockModel", "boto3"),
        },
        default_api="converse",
        always_streams=True,
        memory="the Agent's own messages",
        streaming="stream_async",
        features={
            "approval": "HumanInTheLoop",
            "restart": "SnapshotSessionManager, with LocalFileStorage",
            "handoff": "Swarm",
            "agent-tool": "Agent.as_tool",
            "nested-approval": "the outer agent's interrupts",
            "overlap": "an Agent for each request; model and tools are shared",
        },
        note=(
            "Its OpenAI models make a new client for each request, which is most of its time; OpenAIModel also takes a "
            "client to keep, as GeminiModel does here. On chat and Converse, an option would turn streaming off; it is "
            "left on, as by default. The answer is joined from the text blocks of the message, since str(result) would "
            "put a line end after each. An interrupt names its call only in the text of its question, which the path "
            "parses."
        ),
    ),
)
