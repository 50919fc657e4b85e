from collections.abc import Callable
from typing import Any

from strands import Agent
from strands.agent import AgentResult
from strands.models import Model
from strands.types.tools import AgentTool

from approval import gate, responses, waiting  # approval
from bridge import observe  # bridge
from plumbing import Ask, Job, Result, SubAgent, Tool
from plumbing.job import Trace
from restart import session_manager  # restart
from text import text_of

Convert = Callable[[Tool], AgentTool]


def new_agent(
    job: Job, member: SubAgent, model: Model, convert: Convert, *more: AgentTool
) -> Agent:
    agent = Agent(
        name=member.name,
        description=member.description,
        model=model,
        tools=[*map(convert, member.tools), *more],
        system_prompt=member.system or None,
        callback_handler=None,
        **job.unless_retries(retry_strategy=None),  # Held equal
        interventions=gate(job),  # approval
    )
    observe(agent, job.trace)  # bridge
    return agent


def agent_tools(job: Job, model: Model, convert: Convert) -> list[AgentTool]:
    members = [member for member in job.agents if not member.handoff]
    return [new_agent(job, member, model, convert).as_tool() for member in members]


def report(result: Any, trace: Trace) -> None:
    """An agent's metrics are its own. The request's usage covers the whole team."""
    usage = result.invocation_context.usage
    trace.usage(usage["totalTokens"] - usage["outputTokens"], usage["outputTokens"])


def hands_off(job: Job) -> bool:
    return any(member.handoff for member in job.agents)


def build_swarm(job: Job, model: Model, convert: Convert) -> Ask:
    # Imported here, so that a single agent does not load it.
    from strands.multiagent import Swarm

    first = SubAgent("assistant", "", job.settings.system, job.tools, handoff=True)
    nodes = [new_agent(job, first, model, convert, *agent_tools(job, model, convert))]
    nodes += [new_agent(job, m, model, convert) for m in job.agents if m.handoff]
    swarm = Swarm(
        nodes,
        session_manager=session_manager(job),  # restart
    )

    async def ask(prompt: str) -> Result:
        prompt = prompt or responses(job)  # approval
        event: dict[str, Any] = {}
        last: AgentResult | Exception | None = None
        turns = job.settings.max_model_calls
        async for event in swarm.stream_async(prompt, limits={"turns": turns}):
            if event["type"] == "multiagent_node_stream":
                job.show(event["event"].get("data"))
            elif event["type"] == "multiagent_node_stop":
                last = event["node_result"].result
        result = event["result"]  # the last event holds it
        report(result, job.trace)  # bridge
        if calls := waiting(result.interrupts):  # approval
            return Result(stop=result.status, waiting=calls)  # approval
        if not isinstance(last, AgentResult):
            # A swarm records a node's failure, and does not raise it.
            return Result(stop=result.status, unraised=last)
        return Result(text_of(last.message["content"]), result.status)

    return ask
