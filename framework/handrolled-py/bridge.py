from typing import Any

from plumbing import Call, Job


class Bridge:
    """Reports the steps and usage of one run."""

    def __init__(self, job: Job) -> None:
        self.trace = job.trace
        self.input = self.output = 0

    def reply(self, message: dict[str, Any], usage: dict[str, int] | None) -> None:
        calls = [
            Call(
                call.get("id"),
                call["function"].get("name"),
                call["function"].get("arguments"),
            )
            for call in message.get("tool_calls") or []
        ]
        self.trace.model(message.get("content"), calls)
        if usage:
            self.input += usage.get("prompt_tokens") or 0
            self.output += usage.get("completion_tokens") or 0
            self.trace.usage(self.input, self.output)

    def tool(self, function: dict[str, Any], **outcome: object) -> None:
        self.trace.tool(function.get("name"), function.get("arguments"), **outcome)
