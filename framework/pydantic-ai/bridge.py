from typing import Any

from pydantic_ai import ModelResponse, RunContext, ToolCallPart
from pydantic_ai.capabilities import Hooks

from plumbing import Call
from plumbing.job import Trace


def hooks(trace: Trace) -> Hooks:
    """Reports a run's steps and usage."""

    async def replied(_: RunContext, response: ModelResponse, **_rest: Any) -> Any:
        calls = [Call(c.tool_call_id, c.tool_name, c.args) for c in response.tool_calls]
        trace.model(response.text, calls)
        return response

    async def execute(
        _: RunContext, call: ToolCallPart, args: Any, handler: Any, **_rest: Any
    ) -> Any:
        try:
            result = await handler(args)
        except Exception as error:
            trace.tool(call.tool_name, args, error=error)
            raise
        trace.tool(call.tool_name, args, result)
        return result

    async def run(context: RunContext, handler: Any) -> Any:
        try:
            return await handler()
        finally:
            trace.usage(context.usage.input_tokens, context.usage.output_tokens)

    return Hooks(after_model_request=replied, tool_execute=execute, run=run)
