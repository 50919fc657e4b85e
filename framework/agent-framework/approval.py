from typing import Any

from agent_framework import AgentResponse, Content, FunctionTool, Message

from plumbing import Call, Job
from restart import load_requests  # restart


def gate(job: Job, tools: list[FunctionTool]) -> None:
    for tool in tools:
        if tool.name in job.gated:
            tool.approval_mode = "always_require"


def call_of(request: Content) -> Call:
    assert request.function_call, "a request for approval holds its call"
    return Call(request.id, request.function_call.name, request.function_call.arguments)


class Pause:
    """Keeps the requests for approval, since a response is made from its request."""

    def __init__(self, job: Job) -> None:
        self.job = job
        self.requests: list[Content] = []
        self.requests = load_requests(job)  # restart

    def waiting(self, response: AgentResponse) -> list[Call]:
        self.requests = response.user_input_requests if self.job.gated else []
        return [call_of(request) for request in self.requests]

    def responses(self) -> Any:
        """Returns what goes on from the pause. A refusal takes no reason."""
        pairs = zip(self.requests, self.job.decisions(), strict=True)
        words = [r.to_function_approval_response(d.approved) for r, d in pairs]
        return Message("user", words)


def approvals(job: Job, events: list[Any]) -> dict[str, Content]:
    """Returns the responses to a workflow's requests for approval."""
    pairs = zip(events, job.decisions(), strict=True)
    return {
        event.request_id: event.data.to_function_approval_response(decision.approved)
        for event, decision in pairs
    }
