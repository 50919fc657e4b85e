from typing import Any

from agents import Agent, Runner, RunResultStreaming


async def stream(agent: Agent, prompt: str, **options: Any) -> RunResultStreaming:
    result = Runner.run_streamed(agent, prompt, **options)
    async for _event in result.stream_events():
        pass
    return result
