from collections.abc import Callable
from types import ModuleType

from google.adk.agents import Agent, BaseAgent
from google.adk.tools import BaseTool

from plumbing import Job, Tool


def sub_agents(
    job: Job, client: ModuleType, convert: Callable[[Tool], BaseTool]
) -> list[BaseAgent]:
    """An agent of a single turn is offered as a tool. The others are transferred to."""
    return [
        Agent(
            name=member.name,
            description=member.description,
            mode="chat" if member.handoff else "single_turn",
            model=client.connect(job),
            instruction=lambda _, system=member.system: system,
            tools=[convert(tool) for tool in member.tools],
            generate_content_config=client.configure(job.settings),  # Held equal
        )
        for member in job.agents
    ]
