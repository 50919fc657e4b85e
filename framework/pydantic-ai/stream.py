from typing import Any

from pydantic_ai import Agent, AgentRunResult

from plumbing import Job
from team import show_output  # team


async def stream(job: Job, agent: Agent, prompt: str, **options: Any) -> AgentRunResult:
    async with agent.run_stream(prompt, **options) as response:
        if "output_type" in options:  # team
            return await show_output(job, response)  # team
        async for text in response.stream_text(delta=True):
            job.show(text)
    return response.result
