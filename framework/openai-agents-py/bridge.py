from typing import Any

from agents import AgentHooks, ItemHelpers, ModelResponse, RunContextWrapper

from plumbing import Call
from plumbing.job import Trace


class Bridge(AgentHooks):
    """Reports an agent's steps and usage from its hooks."""

    def __init__(self, trace: Trace) -> None:
        self.trace = trace

    async def on_llm_end(
        self, context: RunContextWrapper, agent: object, response: ModelResponse
    ) -> None:
        items = response.output
        self.trace.model(
            "".join(ItemHelpers.extract_text(item) or "" for item in items),
            [
                Call(item.call_id, item.name, item.arguments)
                for item in items
                if item.type == "function_call"
            ],
        )
        self.trace.usage(context.usage.input_tokens, context.usage.output_tokens)

    async def on_tool_end(
        self, context: Any, agent: object, tool: object, result: object
    ) -> None:
        # To the framework, a failure that the model is told of is a result.
        error = str(result).removeprefix("error: ")
        outcome = {"result": result} if error == result else {"error": error}
        self.trace.tool(context.tool_name, context.tool_arguments, **outcome)
