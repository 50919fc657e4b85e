from typing import Any

from langchain.agents.middleware import HumanInTheLoopMiddleware
from langgraph.types import Command

from plumbing import Call, Job


def gate(job: Job) -> list[Any]:
    """Returns the middleware that pauses before the gated tools, if there are any."""
    if not job.gated:
        return []
    return [HumanInTheLoopMiddleware(dict.fromkeys(job.gated, True))]


def waiting(state: dict[str, Any]) -> list[Call]:
    """One interrupt holds all of a reply's calls, which have no id of their own there."""
    return [
        Call(interrupt.id, action["name"], action["args"])
        for interrupt in state.get("__interrupt__", ())
        for action in interrupt.value["action_requests"]
    ]


def resume(job: Job) -> Command[Any]:
    answers: dict[str, Any] = {}
    for decision in job.decisions():
        refusal = {"type": "reject", "message": decision.reason}
        answer = answers.setdefault(decision.id, {"decisions": []})
        answer["decisions"].append(
            {"type": "approve"} if decision.approved else refusal
        )
    return Command(resume=answers)
