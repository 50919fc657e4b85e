from typing import Any, cast
from uuid import UUID

from langchain_core.callbacks import BaseCallbackHandler
from langchain_core.messages.ai import UsageMetadata, add_usage
from langgraph.types import Command  # team

from plumbing import Call
from plumbing.job import Trace


class Bridge(BaseCallbackHandler):
    """Reports an agent's steps and usage from its callbacks."""

    run_inline = True  # in order, and not on threads

    def __init__(self, trace: Trace) -> None:
        self.trace = trace
        self.usage: UsageMetadata | None = None
        self.inputs: dict[UUID, object] = {}

    def on_chain_start(self, *_: Any, **run: Any) -> None:
        if run["parent_run_id"] is None:
            self.usage = None

    def on_llm_end(self, response: Any, **_: Any) -> None:
        reply = response.generations[0][0].message
        calls = reply.tool_calls + reply.invalid_tool_calls
        self.trace.model(
            reply.text, [Call(c["id"], c["name"], c["args"]) for c in calls]
        )
        if reply.usage_metadata:
            self.usage = add_usage(self.usage, reply.usage_metadata)
            self.trace.usage(self.usage["input_tokens"], self.usage["output_tokens"])

    def on_tool_start(self, *_: Any, **run: Any) -> None:
        self.inputs[run["run_id"]] = run["inputs"]

    def on_tool_end(self, output: Any, **run: Any) -> None:
        if isinstance(output, Command):  # team
            output = cast(Any, output.update)["messages"][0]  # team
        outcome = {"error" if output.status == "error" else "result": output.content}
        self.trace.tool(output.name, self.inputs.pop(run["run_id"]), **outcome)
