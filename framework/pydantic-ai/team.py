from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from pydantic_ai import (
    Agent,
    AgentRunResult,
    DeferredToolRequests,
    ModelMessage,
    RunContext,
    ToolOutput,
    ToolReturnPart,
)
from pydantic_ai import Tool as AgentTool
from pydantic_ai.result import StreamedRunResult

from approval import Run, gate, outputs  # approval
from bridge import hooks  # bridge
from plumbing import Job, SubAgent, Tool


@dataclass
class Handoff:
    pass


def with_team(
    job: Job,
    first: Agent,
    run: Run,
    stream: Run,
    agent_tool: Callable[[Tool], AgentTool],
) -> Run:
    heirs: dict[str, Run] = {}
    output_type: list[Any] = [str]
    for member in job.agents:
        tools = [agent_tool(tool) for tool in member.tools]
        gate(job, tools)  # approval
        agent = Agent(
            first.model,
            instructions=member.system,
            tools=tools,
            output_type=outputs(job),  # approval
            **job.unless_retries(retries={"output": 0}),  # Held equal
            capabilities=[hooks(job.trace)],  # bridge
        )
        if member.handoff:
            name = f"transfer_to_{member.name}"
            heirs[name] = partial(stream, job, agent) if job.stream else agent.run
            output = ToolOutput(Handoff, name=name, description=member.description)
            output_type.append(output)
        else:
            delegate(first, member, agent)
    if job.gated:  # approval
        output_type.append(DeferredToolRequests)  # approval
    return with_handoffs(partial(run, output_type=output_type), heirs) if heirs else run


async def show_output(job: Job, response: StreamedRunResult) -> AgentRunResult:
    """Streams an agent that has an output tool, which stream_text refuses."""
    shown = ""
    async for output in response.stream_output():
        if isinstance(output, str):
            job.show(output.removeprefix(shown))
            shown = output
    return response.result


def delegate(first: Agent, member: SubAgent, agent: Agent) -> None:
    @first.tool(name=member.name, description=member.description)
    async def call(context: RunContext, task: str) -> str:
        limits = context.usage_limits
        result = await agent.run(task, usage=context.usage, usage_limits=limits)
        return result.output


def with_handoffs(first: Run, heirs: dict[str, Run]) -> Run:
    """A handoff is the first agent's output, and the application runs the next."""

    def in_charge(messages: list[ModelMessage]) -> Run:
        for part in (part for message in messages for part in message.parts):
            if isinstance(part, ToolReturnPart) and part.tool_name in heirs:
                return heirs[part.tool_name]
        return first

    async def run(prompt: str | None, **options: Any) -> AgentRunResult:
        paused = options.get("conversation")
        history = paused.messages if paused else options.get("message_history", [])
        result = await in_charge(history)(prompt, **options)
        if not isinstance(result.output, Handoff):
            return result
        return await in_charge(result.new_messages())(
            None, conversation=result.conversation, usage_limits=options["usage_limits"]
        )

    return run
