import json
from types import ModuleType
from typing import Any

from langchain.agents import create_agent
from langchain.agents.middleware import ModelCallLimitMiddleware
from langchain_core.tools import StructuredTool, ToolException
from remedies import apply_remedy  # remedies

from approval import gate, resume, waiting  # approval
from bridge import Bridge  # bridge
from memory import checkpointer, thread  # memory
from plumbing import Ask, Job, Result, Tool, ToolError
from stream import stream
from team import team  # team


def build(job: Job, client: ModuleType) -> Ask:
    # By default the limit ends the run with a notice in place of the answer.
    limit = ModelCallLimitMiddleware(
        run_limit=job.settings.max_model_calls, exit_behavior="error"
    )
    model, middleware = client.connect(job), [limit]
    middleware += gate(job)  # approval
    middleware += team(job, model, structured_tool)  # team
    apply_remedy(job, model, middleware)  # remedies
    agent = create_agent(
        model,
        tools=[structured_tool(tool) for tool in job.tools],
        system_prompt=job.settings.system or None,
        middleware=middleware,
        checkpointer=checkpointer(job),  # memory
    )
    agent = agent.with_config(thread(job))  # memory
    agent = agent.with_config(callbacks=[Bridge(job.trace)])  # bridge

    async def ask(prompt: str) -> Result:
        state: Any = {"messages": [{"role": "user", "content": prompt}]}
        state = state if prompt else resume(job)  # approval
        state = await (
            stream(job, agent, state) if job.stream else agent.ainvoke(state)
        )
        if calls := waiting(state):  # approval
            return Result(waiting=calls)  # approval
        last = state["messages"][-1]
        errors = [call["error"] or "invalid call" for call in last.invalid_tool_calls]
        stop = last.response_metadata.get(client.STOP_KEY)
        stop = stop or (client.block_reason(last) if job.api == "gemini" else None)
        return Result(last.text, stop, "\n".join(errors))

    return ask


def structured_tool(tool: Tool) -> StructuredTool:
    async def call(**arguments: object) -> str:
        try:
            return await tool.call(json.dumps(arguments))
        except ToolError as error:
            # Any other exception would end the run.
            raise ToolException(str(error)) from error

    return StructuredTool(
        name=tool.name,
        description=tool.description,
        args_schema=tool.parameters,
        coroutine=call,
        handle_tool_error=True,
    )
