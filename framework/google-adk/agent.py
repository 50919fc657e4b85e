import json
from contextlib import aclosing
from types import ModuleType
from typing import Any

from google.adk.agents import Agent, RunConfig
from google.adk.runners import InMemoryRunner
from google.adk.tools import BaseTool, ToolContext
from google.genai import types
from remedies import apply_remedy  # remedies

from approval import Gate, confirmations, gate, waiting_in  # approval
from bridge import observe  # bridge
from memory import memory  # memory
from plumbing import Ask, Job, Result, Tool, ToolError
from restart import stored_runner, stored_session  # restart
from stream import ask_for_stream, show_text
from team import sub_agents  # team


class SchemaTool(Gate, BaseTool):
    """FunctionTool takes no JSON Schema: it makes one from a function's signature."""

    def __init__(self, tool: Tool) -> None:
        super().__init__(name=tool.name, description=tool.description)
        self.tool = tool

    def _get_declaration(self) -> types.FunctionDeclaration:
        return types.FunctionDeclaration(
            name=self.name,
            description=self.description,
            parameters_json_schema=self.tool.parameters,
        )

    async def run_async(
        self, *, args: dict[str, Any], tool_context: ToolContext
    ) -> dict[str, str]:
        try:
            return {"result": await self.tool.call(json.dumps(args))}
        except ToolError as error:
            return {"error": str(error)}


def build(job: Job, client: ModuleType) -> Ask:
    agent = Agent(
        name="assistant",
        model=client.connect(job),
        # In a plain string, {braces} would name session state.
        instruction=lambda _: job.settings.system,
        tools=[SchemaTool(tool) for tool in job.tools],
        generate_content_config=client.configure(job.settings),  # Held equal
        sub_agents=sub_agents(job, client, SchemaTool),  # team
    )
    gate(job, agent)  # approval
    start_count = observe(agent, job)  # bridge
    runner = InMemoryRunner(agent)
    runner = stored_runner(job, agent) if job.state_dir else runner  # restart
    sessions, app = runner.session_service, runner.app_name
    config = RunConfig(max_llm_calls=job.settings.max_model_calls)
    if job.stream:
        ask_for_stream(config)
    apply_remedy(job, agent, config)  # remedies
    remembering = memory(job)  # memory

    async def ask(prompt: str) -> Result:
        start_count()  # bridge
        session = await sessions.create_session(app_name=app, user_id="user")
        session = remembering(session)  # memory
        session = await stored_session(runner) if job.state_dir else session  # restart
        events = runner.run_async(
            user_id="user",
            session_id=session.id,
            new_message=types.UserContent(prompt or confirmations(job)),
            run_config=config,
        )
        answer, stop, failure = "", None, ""
        waiting = []  # approval
        async with aclosing(events):
            async for event in events:
                show_text(job, event)
                waiting += waiting_in(event)  # approval
                if event.error_code:
                    failure = f"{event.error_code}: {event.error_message}"
                if event.is_final_response() and event.content:
                    parts = event.content.parts or []
                    answer = "".join(p.text or "" for p in parts if not p.thought)
                    stop = event.finish_reason
        result = Result(answer, stop, unraised=failure)
        result = result._replace(waiting=waiting)  # approval
        if job.remember:  # memory
            return result  # memory
        await sessions.delete_session(
            app_name=app, user_id="user", session_id=session.id
        )
        return result

    return ask
