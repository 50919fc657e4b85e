import json
from functools import partial  # restart
from types import ModuleType

from agent_framework import Agent, FunctionTool
from remedies import with_remedy  # remedies

from approval import Pause, gate  # approval
from bridge import Bridge  # bridge
from memory import run_of  # memory
from plumbing import Ask, Job, Result, Tool
from restart import load_session, save  # restart
from stream import stream
from team import agent_tools, build_workflow, hands_off, one_at_a_time  # team


def build(job: Job, api: ModuleType) -> Ask:
    client, options = api.connect(job)
    # By default the model is told only that the function failed.
    client.function_invocation_configuration["include_detailed_errors"] = True

    # Held equal: one more request follows the last iteration.
    iterations = job.settings.max_model_calls - 1
    client.function_invocation_configuration["max_iterations"] = max(iterations, 1)
    client.function_invocation_configuration["enabled"] = iterations > 0

    bridge = Bridge(job.trace)  # bridge
    if hands_off(job):  # team
        return build_workflow(job, client, options, function_tool, bridge)  # team
    tools = [function_tool(tool) for tool in job.tools]
    gate(job, tools)  # approval
    tools += agent_tools(job, client, options, function_tool, bridge)  # team
    agent = Agent(
        client=client,
        instructions=job.settings.system or None,
        tools=tools,
        default_options=options,  # Held equal
    )
    agent.middleware = [bridge.on_run, bridge.on_model, bridge.on_tool]  # bridge
    run = run_of(job, agent)  # memory
    session = load_session(job, agent)  # restart
    run = partial(run, session=session) if session else run  # restart
    run = with_remedy(job, run)  # remedies
    pause = Pause(job)  # approval

    @one_at_a_time(job, api, client, options, build)  # team
    async def ask(prompt: str) -> Result:
        prompt = prompt or pause.responses()  # approval
        response = await (stream(job, run, prompt) if job.stream else run(prompt))
        if not job.agents:  # team
            bridge.report(response.usage_details)  # bridge
        save(job, session, response)  # restart
        if calls := pause.waiting(response):  # approval
            return Result(waiting=calls)  # approval
        failure = api.failure_of(response) if hasattr(api, "failure_of") else None
        return Result(response.text, response.finish_reason, unraised=failure)

    return ask


def function_tool(tool: Tool) -> FunctionTool:
    async def call(**arguments: object) -> str:
        return await tool.call(json.dumps(arguments))

    return FunctionTool(
        name=tool.name,
        description=tool.description,
        input_model=tool.parameters,
        func=call,
    )
