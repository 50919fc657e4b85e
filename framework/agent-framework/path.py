import os

from plumbing import Adapter, Facts, serve

# Both are on by default: spans, and a User-Agent that lists the features in use.
os.environ["ENABLE_INSTRUMENTATION"] = "false"
os.environ["AGENT_FRAMEWORK_USER_AGENT_DISABLED"] = "true"

serve(
    __file__,
    Facts(
        name="agent-framework",
        framework="agent-framework-core",
        constructor="Agent",
        adapters={
            "chat": Adapter("OpenAIChatCompletionClient", "agent-framework-openai"),
            "responses": Adapter("OpenAIChatClient", "agent-framework-openai"),
            "messages": Adapter("AnthropicClient", "agent-framework-anthropic"),
            "gemini": Adapter("GeminiChatClient", "agent-framework-gemini"),
            "converse": Adapter("BedrockChatClient", "agent-framework-bedrock"),
        },
        default_api="responses",
        memory="AgentSession",
        streaming="the updates of run(stream=True)",
        features={
            "approval": "approval_mode, and user_input_requests",
            "restart": "AgentSession.to_dict, to a file; FileCheckpointStorage for a handoff",
            "handoff": "HandoffBuilder",
            "agent-tool": "Agent.as_tool",
            "overlap": "an Agent for each run under way; only the client for Responses is shared",
        },
        lacks={"nested-approval": "as_tool passes on no approvals, as its docs say"},
        note=(
            "Microsoft Agent Framework, whose clients for Messages, Gemini and Converse are betas. At its limit it "
            "asks once more with tools forbidden, and returns that reply, or else a notice, as the answer. On "
            "Responses it does not raise the error of a failed reply, which the path reads from raw_representation and "
            "passes on as unraised. A workflow has no usage total, and a run's total leaves out an agent that is a "
            "tool, so with further agents the bridge adds up the replies of all."
        ),
    ),
)
