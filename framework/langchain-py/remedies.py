"""The remedies that the findings offer. None is on unless the job names it."""

import json
from collections.abc import Awaitable, Callable
from typing import Any

from langchain.agents.middleware import (
    ModelRequest,
    ModelResponse,
    wrap_model_call,
    wrap_tool_call,
)
from langchain.chat_models import BaseChatModel
from langchain.messages import AIMessage
from langchain.tools import tool

from plumbing import Job


def apply_remedy(job: Job, model: BaseChatModel, middleware: list[Any]) -> None:
    match job.remedy:
        case "":
            pass
        case "disable-streaming":
            model.disable_streaming = True
        case "require-finish-signal":
            model.require_finish_signal = True
        case "require-text-or-call":
            middleware.append(require_text_or_call)
        case "typed-tools":
            middleware += typed_tools(job)
        case _:
            raise ValueError(f"unknown remedy {job.remedy!r}")


@wrap_model_call
async def require_text_or_call(
    request: ModelRequest, handler: Callable[[ModelRequest], Awaitable[ModelResponse]]
) -> ModelResponse:
    response = await handler(request)
    reply = response.result[0]
    assert isinstance(reply, AIMessage)
    if reply.invalid_tool_calls:
        raise RuntimeError("the reply has a call whose arguments do not parse")
    if not reply.tool_calls and not reply.text:
        raise RuntimeError("the reply is empty")
    return response


def typed_tools(job: Job) -> list[Any]:
    """Offers the tool of nested-arguments as a typed function. Other jobs keep their tools."""
    if [offered.name for offered in job.tools] != ["file_record"]:
        return []

    @tool(description=job.tools[0].description)
    async def file_record(record: dict[str, Any]) -> str:
        return await job.tools[0].call(json.dumps({"record": record}))

    @wrap_model_call
    async def offer(request: ModelRequest, handler: Any) -> Any:
        return await handler(request.override(tools=[file_record]))

    @wrap_tool_call
    async def run(request: Any, handler: Any) -> Any:
        return await handler(request.override(tool=file_record))

    return [offer, run]
