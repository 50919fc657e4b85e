import json
from types import ModuleType

from remedies import apply_remedy  # remedies
from strands import Agent
from strands.tools import PythonAgentTool
from strands.types.tools import ToolResult, ToolSpec, ToolUse

from approval import gate, responses, waiting  # approval
from bridge import observe  # bridge
from memory import memory  # memory
from plumbing import Ask, Job, Result, Tool
from restart import session_manager  # restart
from stream import stream
from team import agent_tools, build_swarm, hands_off, report  # team
from text import text_of


def build(job: Job, client: ModuleType) -> Ask:
    model = client.connect(job)
    if hands_off(job):  # team
        return build_swarm(job, model, agent_tool)  # team
    tools = [agent_tool(tool) for tool in job.tools]
    tools = [*tools, *agent_tools(job, model, agent_tool)]  # team
    remembering = memory(job)  # memory

    # An Agent holds its conversation, so each new one needs its own.
    async def ask(prompt: str) -> Result:
        agent = Agent(
            model=model,
            tools=[*tools],
            system_prompt=job.settings.system or None,
            callback_handler=None,
            **job.unless_retries(retry_strategy=None),  # Held equal
            interventions=gate(job),  # approval
            session_manager=session_manager(job),  # restart
        )
        observe(agent, job.trace)  # bridge
        apply_remedy(job, agent)  # remedies
        agent = remembering(agent)  # memory
        turns = job.settings.max_model_calls
        prompt = prompt or responses(job)  # approval
        result = await stream(job, agent, prompt, limits={"turns": turns})
        if job.agents:  # team
            report(result, job.trace)  # team
        if calls := waiting(result.interrupts):  # approval
            return Result(stop=result.stop_reason, waiting=calls)  # approval
        return Result(text_of(result.message["content"]), result.stop_reason)

    return ask


def agent_tool(tool: Tool) -> PythonAgentTool:
    async def call(use: ToolUse, **_state: object) -> ToolResult:
        text = await tool.call(json.dumps(use["input"]))
        return ToolResult(
            toolUseId=use["toolUseId"], status="success", content=[{"text": text}]
        )

    spec = ToolSpec(
        name=tool.name,
        description=tool.description,
        inputSchema={"json": tool.parameters},
    )
    return PythonAgentTool(tool.name, spec, call)
