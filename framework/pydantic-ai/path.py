import os

from plumbing import Adapter, Facts, serve

# Its banner asks pydantic.dev for newer releases once a day.
os.environ["PYDANTIC_AI_NO_BANNER"] = "1"
os.environ["PYDANTIC_AI_NO_VERSION_CHECK"] = "1"

serve(
    __file__,
    Facts(
        name="pydantic-ai",
        framework="pydantic-ai-slim",
        constructor="Agent",
        adapters={
            "chat": Adapter("OpenAIChatModel", "openai"),
            "responses": Adapter("OpenAIResponsesModel", "openai"),
            "messages": Adapter("AnthropicModel", "anthropic"),
            "gemini": Adapter("GoogleModel", "google-genai"),
            "converse": Adapter("BedrockConverseModel", "boto3"),
        },
        default_api="responses",
        memory="message_history, from capture_run_messages",
        streaming="run_stream, with stream_text",
        features={
            "approval": "requires_approval, and DeferredToolResults",
            "running-usage": "a Conversation carries its usage",
            "restart": "ConversationTypeAdapter, to a file",
            "handoff": "an output tool, after which our code runs the next agent",
            "agent-tool": "an agent run inside a tool",
            "overlap": "one Agent for all",
        },
        lacks={"nested-approval": "a pause ends only the run inside the tool"},
        note=(
            "Tool.from_schema does not validate arguments, as a typed tool would. A cut stream shows only in the "
            "state of the last response, which the path passes on as its stop reason. On chat it would refuse to send "
            "tools to a GPT-6 model that reasons; that check is off, as its docs advise for a server other than "
            "OpenAI's. While retries are off, so are those of the output."
        ),
    ),
)
