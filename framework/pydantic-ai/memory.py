from typing import Any

from pydantic_ai import Agent, AgentRunResult, ModelMessage, capture_run_messages

from plumbing import Job


class Conversation:
    """Carries the messages, which a run leaves to its caller, also of one that fails."""

    def __init__(self, agent: Agent) -> None:
        self.agent = agent
        self.messages: list[ModelMessage] = []

    async def run(self, prompt: str, **options: Any) -> AgentRunResult:
        history = self.messages
        with capture_run_messages() as self.messages:
            return await self.agent.run(prompt, message_history=history, **options)


def with_memory(job: Job, agent: Agent) -> Agent | Conversation:
    return Conversation(agent) if job.remember else agent
