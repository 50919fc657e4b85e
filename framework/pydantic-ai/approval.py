from collections.abc import Awaitable, Callable
from typing import Any

from pydantic_ai import (
    AgentRunResult,
    DeferredToolRequests,
    Tool,
    ToolDenied,
    capture_run_conversation,
)

from plumbing import Call, Job
from restart import load, save  # restart

Run = Callable[..., Awaitable[AgentRunResult]]


def gate(job: Job, tools: list[Tool]) -> None:
    for tool in tools:
        tool.requires_approval = tool.name in job.gated


def outputs(job: Job) -> Any:
    return [str, DeferredToolRequests] if job.gated else str


def waiting(result: AgentRunResult) -> list[Call]:
    if not isinstance(result.output, DeferredToolRequests):
        return []
    return [Call(c.tool_call_id, c.tool_name, c.args) for c in result.output.approvals]


def with_conversation(job: Job, run: Run) -> Run:
    """Carries the whole conversation, which also holds the calls that wait."""
    conversation = None
    conversation = load(job)  # restart

    async def run_on(prompt: str, **options: Any) -> AgentRunResult:
        nonlocal conversation
        if conversation and prompt:
            # The messages alone, so that usage and its limit start anew.
            options["message_history"] = conversation.messages
        elif conversation and (requests := conversation.deferred_tool_requests):
            words = {d.id: d.approved or ToolDenied(d.reason) for d in job.decisions()}
            options["deferred_tool_results"] = requests.build_results(approvals=words)
            options["conversation"] = conversation
        with capture_run_conversation() as captured:
            try:
                result = await run(prompt or None, **options)
            finally:
                conversation = captured.conversation or conversation
        conversation = result.conversation
        save(job, conversation)  # restart
        return result

    return run_on
