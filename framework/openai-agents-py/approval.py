from typing import Any

from agents import Agent, FunctionTool, RunState
from agents.result import RunResultBase

from plumbing import Call, Job
from restart import load_pause, save_pause  # restart


def gate(job: Job, agent: Agent) -> None:
    for tool in agent.tools:
        if isinstance(tool, FunctionTool) and tool.name in job.gated:
            tool.needs_approval = True


def waiting(result: Any) -> list[Call]:
    return [Call(i.call_id, i.name, i.arguments) for i in result.interruptions]


def with_approval(job: Job, run: Any) -> Any:
    """Keeps the state of a run that has paused, which takes the place of a prompt."""
    state: RunState[Any, Any] | None = None

    async def run_on(agent: Agent, prompt: str, **options: Any) -> RunResultBase:
        nonlocal state
        state = state or await load_pause(job, agent)  # restart
        given = decided(job, state) if state and not prompt else prompt
        result = await run(agent, given, **options)
        state = result.to_state() if result.interruptions else None
        save_pause(job, state)  # restart
        return result

    return run_on if job.gated else run


def decided(job: Job, state: RunState[Any, Any]) -> RunState[Any, Any]:
    items = state.get_interruptions()
    for decision in job.decisions():
        # Each item is taken once, since a provider may give two calls one id.
        item = next(i for i in items if (i.call_id or "") == decision.id)
        items.remove(item)
        if decision.approved:
            state.approve(item)
        else:
            state.reject(item, rejection_message=decision.reason or None)
    return state
