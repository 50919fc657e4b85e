from collections.abc import Awaitable, Callable
from copy import deepcopy
from types import ModuleType, SimpleNamespace
from typing import Any

from agent_framework import Agent, AgentResponseUpdate, Content, FunctionTool

from approval import approvals, call_of, gate  # approval
from bridge import Bridge  # bridge
from plumbing import Job, Result, SubAgent, Tool
from restart import checkpoints, restore  # restart

Ask = Callable[[str], Awaitable[Result]]
Convert = Callable[[Tool], FunctionTool]


def new_agent(
    job: Job,
    member: SubAgent,
    client: Any,
    options: Any,
    tools: list[FunctionTool],
    bridge: Bridge,  # bridge
) -> Agent:
    gate(job, tools)  # approval
    return Agent(
        client=client,
        name=member.name,
        description=member.description,
        instructions=member.system or None,
        tools=tools,
        default_options=options,  # Held equal
        # HandoffBuilder demands it.
        require_per_service_call_history_persistence=member.handoff,
        # No total covers a whole team, so one bridge adds up every agent's replies.
        middleware=[bridge.on_model, bridge.on_tool],  # bridge
    )


def agent_tools(
    job: Job, client: Any, options: Any, convert: Convert, bridge: Bridge
) -> list[FunctionTool]:
    return [
        new_agent(
            job, member, client, options, [*map(convert, member.tools)], bridge
        ).as_tool()
        for member in job.agents
        if not member.handoff
    ]


def hands_off(job: Job) -> bool:
    return any(member.handoff for member in job.agents)


def build_workflow(
    job: Job, client: Any, options: Any, convert: Convert, bridge: Bridge
) -> Ask:
    # Imported here, so that a single agent does not load the workflows.
    from agent_framework.orchestrations import HandoffAgentUserRequest, HandoffBuilder

    own = SubAgent("assistant", "", job.settings.system, job.tools, handoff=True)
    tools = [
        *map(convert, job.tools),
        *agent_tools(job, client, options, convert, bridge),
    ]
    first = new_agent(job, own, client, options, tools, bridge)
    heirs = [
        new_agent(job, member, client, options, [*map(convert, member.tools)], bridge)
        for member in job.agents
        if member.handoff
    ]
    builder = HandoffBuilder(participants=[first, *heirs]).with_start_agent(first)
    if storage := checkpoints(job):  # restart
        builder.with_checkpointing(storage)  # restart
    workflow = builder.build()
    requests: list[Any] = []

    async def ask(prompt: str) -> Result:
        nonlocal workflow, requests
        bridge.usage = None  # bridge
        if not job.remember:  # a workflow holds its conversation
            workflow, requests = builder.build(), []
        requests = requests or await restore(workflow, storage)  # restart
        given: dict[str, Any] = {"message": prompt}
        if requests:
            said = HandoffAgentUserRequest.create_response(prompt)
            given = {"responses": {request.request_id: said for request in requests}}
        if not prompt:  # approval
            given = {"responses": approvals(job, requests)}  # approval
        requests = (await run(job, workflow, given)).get_request_info_events()
        asked = [request.data for request in requests]
        if calls := [call_of(a) for a in asked if isinstance(a, Content)]:  # approval
            return Result(waiting=calls)  # approval
        # After an answer, it waits for the user's next words.
        response = asked[-1].agent_response
        return Result(response.text, response.finish_reason)

    return ask


async def run(job: Job, workflow: Any, given: dict[str, Any]) -> Any:
    if not job.stream:
        return await workflow.run(**given)
    events = workflow.run(**given, stream=True)
    async for event in events:
        if event.type == "output" and isinstance(event.data, AgentResponseUpdate):
            job.show(event.data.text)
    return await events.get_final_response()


def one_at_a_time(
    job: Job,
    api: ModuleType,
    client: Any,
    options: Any,
    build: Callable[[Job, Any], Any],
) -> Callable[[Ask], Ask]:
    """Builds another agent for a prompt that overlaps, since each run needs its own."""
    source: Any = api
    if job.api == "responses":  # only this client is promised to serve several at once
        source = SimpleNamespace(**vars(api))
        source.connect = lambda _: (client, deepcopy(options))

    def wrap(ask: Ask) -> Ask:
        busy = False

        async def ask_when_free(prompt: str) -> Result:
            nonlocal busy
            if busy:
                return await build(job, source)(prompt)
            busy = True
            try:
                return await ask(prompt)
            finally:
                busy = False

        return ask_when_free

    return wrap
