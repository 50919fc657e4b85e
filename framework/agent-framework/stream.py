from agent_framework import Agent, AgentResponse


async def stream(agent: Agent, prompt: str) -> AgentResponse:
    return await agent.run(prompt, stream=True).get_final_response()
