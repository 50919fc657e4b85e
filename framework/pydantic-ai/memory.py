from collections.abc import Awaitable, Callable
from typing import Any

from pydantic_ai import AgentRunResult, ModelMessage, capture_run_messages

from approval import with_conversation  # approval
from plumbing import Job

Run = Callable[..., Awaitable[AgentRunResult]]


def with_memory(job: Job, run: Run) -> Run:
    """Carries the messages, which a run leaves to its caller, also of one that fails."""
    if job.remember and (job.gated or job.state_dir or job.agents):  # approval
        return with_conversation(job, run)  # approval
    messages: list[ModelMessage] = []

    async def run_on(prompt: str, **options: Any) -> AgentRunResult:
        nonlocal messages
        history = messages
        with capture_run_messages() as messages:
            return await run(prompt, message_history=history, **options)

    return run_on if job.remember else run
