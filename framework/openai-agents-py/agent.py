from types import ModuleType

from agents import Agent, FunctionTool, RunConfig, Runner

from bridge import Bridge  # bridge
from memory import with_session  # memory
from plumbing import Ask, Job, Result, Tool, ToolError
from stream import stream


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
    # By default every trace is uploaded to OpenAI.
    config = RunConfig(
        tracing_disabled=True, tool_not_found_behavior="return_error_to_model"
    )
    run, turns = stream if job.stream else Runner.run, job.settings.max_model_calls
    run = with_session(job, run)  # memory

    async def ask(prompt: str) -> Result:
        result = await run(agent, prompt, max_turns=turns, run_config=config)
        return Result(result.final_output)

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
