from functools import partial
from types import ModuleType

from agents import Agent, FunctionTool, RunConfig, Runner
from remedies import apply_remedy  # remedies

from approval import gate, waiting, with_approval  # approval
from bridge import Bridge  # bridge
from memory import with_session  # memory
from plumbing import Ask, Job, Result, Tool, ToolError
from stream import stream
from team import add_team, with_last_agent  # team


def build(job: Job, client: ModuleType) -> Ask:
    model, settings = client.connect(job)
    agent = Agent(
        name="Assistant",
        instructions=job.settings.system or None,
        model=model,
        model_settings=settings,  # Held equal
        tools=[function_tool(tool) for tool in job.tools],
        hooks=Bridge(job.trace),  # bridge
    )
    gate(job, agent)  # approval
    add_team(job, agent, function_tool)  # team
    apply_remedy(job, agent)  # remedies
    # By default every trace is uploaded to OpenAI.
    config = RunConfig(
        tracing_disabled=True, tool_not_found_behavior="return_error_to_model"
    )
    run = partial(stream, job) if job.stream else Runner.run
    run = with_session(job, run)  # memory
    run = with_last_agent(job, run)  # team
    run = with_approval(job, run)  # approval
    turns = job.settings.max_model_calls

    async def ask(prompt: str) -> Result:
        result = await run(agent, prompt, max_turns=turns, run_config=config)
        if calls := waiting(result):  # approval
            return Result(waiting=calls)  # approval
        # The result has no stop reason, but the items of the last reply have a status.
        items = result.raw_responses[-1].output
        status = getattr(items[-1], "status", None) if items else None
        return Result(result.final_output, status)

    return ask


def function_tool(tool: Tool) -> FunctionTool:
    async def invoke(_context: object, arguments: str) -> str:
        try:
            return await tool.call(arguments or "{}")  # as @function_tool does
        except ToolError as error:
            # An exception would end the run.
            return f"error: {error}"

    # Strict mode accepts only a subset of JSON Schema.
    return FunctionTool(
        tool.name, tool.description, tool.parameters, invoke, strict_json_schema=False
    )
