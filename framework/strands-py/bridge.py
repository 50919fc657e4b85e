from strands import Agent
from strands.hooks import AfterInvocationEvent, AfterModelCallEvent, AfterToolCallEvent

from plumbing import Call
from plumbing.job import Trace
from text import text_of


def observe(agent: Agent, trace: Trace) -> None:
    """Reports the agent's steps and metrics through its hooks."""

    def replied(event: AfterModelCallEvent) -> None:
        if event.stop_response:
            blocks = event.stop_response.message["content"]
            uses = [block["toolUse"] for block in blocks if "toolUse" in block]
            calls = [Call(use["toolUseId"], use["name"], use["input"]) for use in uses]
            trace.model(text_of(blocks), calls)

    def ran(event: AfterToolCallEvent) -> None:
        # The hook also fires for an unknown tool, where nothing ran.
        if event.selected_tool:
            field = "error" if event.result["status"] == "error" else "result"
            outcome = {field: text_of(event.result["content"])}
            trace.tool(event.tool_use["name"], event.tool_use["input"], **outcome)

    def ended(event: AfterInvocationEvent) -> None:
        usage = event.agent.event_loop_metrics.accumulated_usage
        if last := event.agent.event_loop_metrics.latest_agent_invocation:  # memory
            usage = last.usage  # memory
        # Only the total is documented to hold the cached tokens on every API.
        output = usage["outputTokens"]
        trace.usage(usage["totalTokens"] - output, output)

    agent.add_hook(replied)
    agent.add_hook(ran)
    agent.add_hook(ended)
