from agent_framework import AgentResponse

from memory import Run  # memory


async def stream(run: Run, prompt: str) -> AgentResponse:
    return await run(prompt, stream=True).get_final_response()
