from collections.abc import Callable
from functools import partial
from typing import Any

from agent_framework import Agent

from plumbing import Job

Run = Callable[..., Any]


def run_of(job: Job, agent: Agent) -> Run:
    if job.remember:
        return partial(agent.run, session=agent.create_session())
    return agent.run
