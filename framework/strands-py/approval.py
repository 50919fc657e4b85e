import re
from collections.abc import Iterable
from typing import Any

from strands.interrupt import Interrupt

from plumbing import Call, Job

# An interrupt names its call only in this question.
QUESTION = re.compile(r'Approve "(.*?)"\?\n  Input: (.*)', re.DOTALL)


def gate(job: Job) -> list[Any] | None:
    if not job.gated:
        return None
    # Imported here, so that an agent with no gate does not load it.
    from strands.vended_interventions.hitl import HumanInTheLoop

    return [HumanInTheLoop(allowed_tools=["*", *(f"!{name}" for name in job.gated)])]


def waiting(interrupts: Iterable[Interrupt] | None) -> list[Call]:
    return [Call(i.id, *QUESTION.findall(i.reason)[0]) for i in interrupts or ()]


def responses(job: Job) -> Any:
    """Returns what goes on from a pause. A response is yes or no, and has no reason."""
    return [
        {"interruptResponse": {"interruptId": d.id, "response": d.approved}}
        for d in job.decisions()
    ]
