from collections.abc import Callable
from typing import Any, cast

from google.adk.agents import Agent
from google.adk.agents.callback_context import CallbackContext
from google.adk.models.llm_response import LlmResponse
from google.adk.tools import BaseTool, ToolContext

from plumbing import Call, Job


def observe(agent: Agent, job: Job) -> Callable[[], None]:
    """Reports the agent's steps and usage. Returns what starts the count anew."""
    input_tokens = output_tokens = 0

    def start() -> None:
        nonlocal input_tokens, output_tokens
        input_tokens = output_tokens = 0

    def reply(callback_context: CallbackContext, llm_response: LlmResponse) -> None:
        nonlocal input_tokens, output_tokens
        if llm_response.partial:
            return
        parts = (llm_response.content and llm_response.content.parts) or []
        calls = llm_response.get_function_calls()
        job.trace.model(
            "".join(part.text or "" for part in parts if not part.thought),
            [Call(call.id, call.name, call.args) for call in calls],
        )
        if usage := llm_response.usage_metadata:
            input_tokens += usage.prompt_token_count or 0
            output_tokens += usage.candidates_token_count or 0
            # The adapters for OpenAI count the reasoning among the candidates.
            if job.api in ("messages", "gemini"):
                output_tokens += usage.thoughts_token_count or 0
            job.trace.usage(input_tokens, output_tokens)

    def ran(
        tool: BaseTool,
        args: dict[str, Any],
        tool_context: ToolContext,
        tool_response: dict[str, Any],
    ) -> None:
        if not isinstance(tool_response, dict):  # team
            tool_response = {"result": tool_response}  # team
        job.trace.tool(tool.name, args, **tool_response)

    agent.after_model_callback = reply
    agent.after_tool_callback = ran
    for member in cast(list[Agent], agent.sub_agents):  # team
        member.after_model_callback, member.after_tool_callback = reply, ran  # team
    return start
