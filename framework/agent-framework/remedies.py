"""The remedies that the findings offer. None is on unless the job names it."""

import json
from collections.abc import Awaitable, Callable
from copy import copy
from functools import partial
from typing import Any

from agent_framework import (
    AgentResponseUpdate,
    ChatContext,
    ChatResponse,
    Content,
    FunctionInvocationContext,
    chat_middleware,
    function_middleware,
)

from memory import Run
from plumbing import Job


def with_remedy(job: Job, run: Run) -> Run:
    match job.remedy:
        case "":
            return run
        case "require-finish-reason":
            return partial(run, middleware=[checking(require_finish_reason)])
        case "require-text-or-call":
            return partial(run, middleware=[checking(require_text_or_call)])
        case "results-as-objects":
            return partial(run, middleware=[result_as_object])
        case "skip-replacements":
            return partial(skip_replacements, run) if job.stream else run
    raise ValueError(f"unknown remedy {job.remedy!r}")


def checking(check: Callable[[ChatResponse], None]) -> Any:
    """Returns a middleware that checks each reply, streamed or not."""

    @chat_middleware
    async def middleware(
        context: ChatContext, call_next: Callable[[], Awaitable[None]]
    ) -> None:
        context.stream_result_transforms.append(check)
        await call_next()
        if isinstance(context.result, ChatResponse):
            check(context.result)

    return middleware


def require_finish_reason(reply: ChatResponse) -> None:
    if not reply.finish_reason:
        raise RuntimeError("the reply has no finish reason")


def require_text_or_call(reply: ChatResponse) -> None:
    contents = [content for message in reply.messages for content in message.contents]
    if any(content.type == "function_call" for content in contents):
        return
    if reply.finish_reason == "tool_calls":
        raise RuntimeError("the reply announces a call, and holds none")
    if not reply.text:
        raise RuntimeError("the reply is empty")


@function_middleware
async def result_as_object(
    context: FunctionInvocationContext, call_next: Callable[[], Awaitable[None]]
) -> None:
    await call_next()
    wrapped = json.dumps({"result": context.result[0].text})
    context.result = [Content.from_text(wrapped)]


def skip_replacements(run: Run, prompt: str, **options: Any) -> Any:
    """Returns the run's stream, less the contents that repeat what came before."""

    def appended(update: AgentResponseUpdate) -> AgentResponseUpdate:
        shown = copy(update)
        shown.contents = [c for c in update.contents if c.merge_mode != "replace"]
        return shown

    updates = run(prompt, **options)
    return updates.map(appended, lambda _: updates.get_final_response())
