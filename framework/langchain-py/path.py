import os

from plumbing import Adapter, Facts, serve

# Any of these in the user's shell would upload each run to LangSmith.
for name in list(os.environ):
    if name.startswith(("LANGCHAIN_TRACING", "LANGSMITH_TRACING")):
        del os.environ[name]

serve(
    __file__,
    Facts(
        name="langchain-py",
        framework="langchain",
        constructor="create_agent",
        adapters={
            "chat": Adapter("ChatOpenAI", "langchain-openai"),
            "responses": Adapter("ChatOpenAI", "langchain-openai"),
            "messages": Adapter("ChatAnthropic", "langchain-anthropic"),
            "gemini": Adapter("ChatGoogleGenerativeAI", "langchain-google-genai"),
            "converse": Adapter("ChatBedrockConverse", "langchain-aws"),
        },
        default_api="responses",
        memory="InMemorySaver",
        streaming="astream in the messages mode",
        features={
            "approval": "HumanInTheLoopMiddleware",
            "restart": "AsyncSqliteSaver",
            "handoff": "a tool's Command, and our middleware that swaps prompt and tools",
            "agent-tool": "an agent run inside a tool",
            "nested-approval": "the inner agent's interrupt",
            "overlap": "one agent for all",
        },
        note=(
            "Its docs have deprecated stream_events v3 in favour of astream. Unless told, ChatOpenAI speaks Responses "
            "to a GPT-6 model that has tools, and chat to most others. A run has no usage total, so the bridge adds "
            "up the usage_metadata of its replies."
        ),
    ),
)
