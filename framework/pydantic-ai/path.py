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
        },
        default_api="responses",
        memory="message_history, from capture_run_messages",
        note=(
            "It streams through run() with an event handler, since run_stream() is documented to stop at the "
            "first text. Tool.from_schema does not validate arguments, as a typed tool would. A cut stream shows "
            "only in the state of the last response, which the path passes on as its stop reason; a caller that "
            "reads the output alone would miss it. While retries are off, so are those of the output."
        ),
    ),
)
