"""The remedies that the findings offer. None is on unless the job names it."""

from functools import partial

from strands import Agent
from strands.hooks import AfterModelCallEvent

from plumbing import Job
from text import text_of


def apply_remedy(job: Job, agent: Agent) -> None:
    if job.remedy == "require-text-or-call":
        agent.add_hook(require_text_or_call)
    elif job.remedy == "discard-on-failure":
        agent.add_hook(partial(discard_on_failure, job), AfterModelCallEvent)
    elif job.remedy:
        raise ValueError(f"unknown remedy {job.remedy!r}")


def require_text_or_call(event: AfterModelCallEvent) -> None:
    if event.stop_response:
        blocks = event.stop_response.message["content"]
        if not text_of(blocks) and not any("toolUse" in block for block in blocks):
            raise RuntimeError("the reply is empty")


def discard_on_failure(job: Job, event: AfterModelCallEvent) -> None:
    if event.exception:
        job.discard()
