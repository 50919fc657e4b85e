from collections.abc import Callable

from strands import Agent

from plumbing import Job


def memory(job: Job) -> Callable[[Agent], Agent]:
    """Picks the agent for a prompt: in a conversation the first, which holds it."""
    first: Agent | None = None

    def pick(fresh: Agent) -> Agent:
        nonlocal first
        if first is None or not job.remember:
            first = fresh
        return first

    return pick
