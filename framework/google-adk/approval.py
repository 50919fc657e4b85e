from typing import Any

from google.adk.agents import Agent
from google.adk.events import Event
from google.adk.tools import ToolContext
from google.genai import types

from plumbing import Call, Job

CONFIRMATION = "adk_request_confirmation"


class Gate:
    """Gives a BaseTool what FunctionTool has as an option. ADK asks, and enforces."""

    require_confirmation = False

    async def check_require_confirmation(
        self, args: dict[str, Any], tool_context: ToolContext
    ) -> bool:
        return self.require_confirmation


def gate(job: Job, first: Agent) -> None:
    for agent in (first, *first.sub_agents):
        for tool in getattr(agent, "tools", ()):
            tool.require_confirmation = tool.name in job.gated


def waiting_in(event: Event) -> list[Call]:
    calls = []
    for request in event.get_function_calls():
        if request.name == CONFIRMATION and request.args:
            call = request.args["originalFunctionCall"]
            calls.append(Call(request.id, call["name"], call.get("args", {})))
    return calls


def confirmations(job: Job) -> list[types.Part]:
    """Returns what goes on from a pause. The model is given no reason for a refusal."""
    return [
        types.Part(
            function_response=types.FunctionResponse(
                id=d.id, name=CONFIRMATION, response={"confirmed": d.approved}
            )
        )
        for d in job.decisions()
    ]
