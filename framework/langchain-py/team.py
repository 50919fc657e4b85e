from collections.abc import Awaitable, Callable
from typing import Any, NotRequired

from langchain.agents import AgentState, create_agent
from langchain.agents.middleware import AgentMiddleware, ModelRequest, ModelResponse
from langchain.chat_models import BaseChatModel
from langchain.messages import SystemMessage, ToolMessage
from langchain.tools import BaseTool, ToolRuntime, tool
from langgraph.types import Command

from approval import gate  # approval
from plumbing import Job, SubAgent, Tool

Convert = Callable[[Tool], BaseTool]


class TeamState(AgentState):
    in_charge: NotRequired[str]


class Team(AgentMiddleware[TeamState]):
    """Adds a tool for each further agent. A handoff swaps the prompt and the tools."""

    state_schema = TeamState

    def __init__(self, job: Job, model: BaseChatModel, convert: Convert) -> None:
        added: list[BaseTool] = []
        self.heirs: dict[str, tuple[SystemMessage, list[Any]]] = {}
        for member in job.agents:
            tools = [convert(own) for own in member.tools]
            if member.handoff:
                self.heirs[member.name] = SystemMessage(member.system), tools
                added += [transfer(member), *tools]
            else:
                agent = create_agent(
                    model,
                    tools=tools,
                    system_prompt=member.system,
                    middleware=gate(job),  # approval
                )
                added.append(delegate(member, agent))
        self.tools = added

    async def awrap_model_call(
        self,
        request: ModelRequest,
        handler: Callable[[ModelRequest], Awaitable[ModelResponse]],
    ) -> ModelResponse:
        if name := request.state.get("in_charge"):
            system, tools = self.heirs[name]
            return await handler(request.override(system_message=system, tools=tools))
        theirs = [own for _, tools in self.heirs.values() for own in tools]
        tools = [offered for offered in request.tools if offered not in theirs]
        return await handler(request.override(tools=tools))


def team(job: Job, model: BaseChatModel, convert: Convert) -> list[Any]:
    return [Team(job, model, convert)] if job.agents else []


def transfer(member: SubAgent) -> BaseTool:
    name = f"transfer_to_{member.name}"

    @tool(name, description=member.description)
    async def call(runtime: ToolRuntime) -> Command[Any]:
        text = f"Transferred to {member.name}."
        result = ToolMessage(text, name=name, tool_call_id=runtime.tool_call_id)
        return Command(update={"messages": [result], "in_charge": member.name})

    return call


def delegate(member: SubAgent, agent: Any) -> BaseTool:
    @tool(member.name, description=member.description)
    async def call(task: str) -> str:
        state = await agent.ainvoke({"messages": [{"role": "user", "content": task}]})
        return state["messages"][-1].text

    return call
