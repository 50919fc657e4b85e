import json
from functools import partial
from types import ModuleType

from pydantic_ai import Agent, ToolFailed, UsageLimits
from pydantic_ai import Tool as AgentTool
from remedies import with_remedy  # remedies

from approval import gate, outputs, waiting  # approval
from bridge import hooks  # bridge
from memory import with_memory  # memory
from plumbing import Ask, Job, Result, Tool, ToolError
from stream import stream
from team import with_team  # team


def build(job: Job, client: ModuleType) -> Ask:
    tools = [agent_tool(tool) for tool in job.tools]
    gate(job, tools)  # approval
    agent = Agent(
        client.connect(job),
        instructions=job.settings.system or None,
        tools=tools,
        output_type=outputs(job),  # approval
        **job.unless_retries(retries={"output": 0}),  # Held equal
        capabilities=[hooks(job.trace)],  # bridge
    )
    run = partial(stream, job, agent) if job.stream else agent.run
    run = with_remedy(job, agent, run)  # remedies
    run = with_team(job, agent, run, stream, agent_tool)  # team
    run = with_memory(job, run)  # memory
    limits = UsageLimits(request_limit=job.settings.max_model_calls)

    async def ask(prompt: str) -> Result:
        result = await run(prompt, usage_limits=limits)
        if calls := waiting(result):  # approval
            return Result(waiting=calls)  # approval
        # A stream that was cut may leave no finish reason, and the state "incomplete".
        last = result.response
        return Result(result.output, last.finish_reason or last.state)

    return ask


def agent_tool(tool: Tool) -> AgentTool:
    async def call(**arguments: object) -> str:
        try:
            return await tool.call(json.dumps(arguments))
        except ToolError as error:
            # Any other exception would end the run.
            raise ToolFailed(str(error)) from error

    return AgentTool.from_schema(call, tool.name, tool.description, tool.parameters)
