from collections.abc import Callable
from typing import Any

from agents import Agent, FunctionTool
from agents.result import RunResultBase

from approval import gate  # approval
from plumbing import Job, Tool
from restart import load_speaker, save_speaker  # restart


def add_team(job: Job, first: Agent, convert: Callable[[Tool], FunctionTool]) -> None:
    for member in job.agents:
        agent = Agent(
            name=member.name,
            handoff_description=member.description,
            instructions=member.system,
            model=first.model,
            model_settings=first.model_settings,  # Held equal
            tools=[convert(tool) for tool in member.tools],
            hooks=first.hooks,  # bridge
        )
        gate(job, agent)  # approval
        if member.handoff:
            first.handoffs.append(agent)
        else:
            first.tools.append(agent.as_tool(member.name, member.description))


def with_last_agent(job: Job, run: Any) -> Any:
    """Gives a further prompt to the agent that answered the last."""
    speaker = ""
    speaker = load_speaker(job)  # restart

    async def run_on(first: Agent, prompt: Any, **options: Any) -> RunResultBase:
        nonlocal speaker
        heirs = {heir.name: heir for heir in first.handoffs if isinstance(heir, Agent)}
        result = await run(heirs.get(speaker, first), prompt, **options)
        if not result.interruptions:
            speaker = result.last_agent.name
            save_speaker(job, speaker)  # restart
        return result

    return run_on if job.agents and job.remember else run
