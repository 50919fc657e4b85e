from collections.abc import Awaitable, Callable

from agent_framework import (
    AgentContext,
    ChatContext,
    ChatResponse,
    FunctionInvocationContext,
    UsageDetails,
    add_usage_details,
)

from plumbing import Call
from plumbing.job import Trace

Next = Callable[[], Awaitable[None]]


class Bridge:
    """Reports agents' steps and usage, as their middleware."""

    def __init__(self, trace: Trace) -> None:
        self.trace = trace
        self.usage: UsageDetails | None = None

    async def on_run(self, _context: AgentContext, call_next: Next) -> None:
        self.usage = None
        await call_next()

    async def on_model(self, context: ChatContext, call_next: Next) -> None:
        context.stream_result_transforms.append(self.on_reply)
        await call_next()
        if isinstance(context.result, ChatResponse):
            self.on_reply(context.result)

    def on_reply(self, reply: ChatResponse) -> ChatResponse:
        calls = [
            Call(content.call_id, content.name, content.arguments)
            for message in reply.messages
            for content in message.contents
            if content.type == "function_call" and not content.informational_only
        ]
        self.trace.model(reply.text, calls)
        # A run that fails has no response to take the total from.
        self.usage = add_usage_details(self.usage, reply.usage_details)
        self.report(self.usage)
        return reply

    async def on_tool(
        self, context: FunctionInvocationContext, call_next: Next
    ) -> None:
        name = context.function.name
        try:
            await call_next()
        except Exception as error:
            self.trace.tool(name, context.arguments, error=error)
            raise
        self.trace.tool(name, context.arguments, context.result[0].text)

    def report(self, usage: UsageDetails | None) -> None:
        if usage:
            self.trace.usage(
                usage.get("input_token_count"), usage.get("output_token_count")
            )
