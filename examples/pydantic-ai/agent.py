"""A Pydantic AI agent with an output type, so that it ends with a call.

It needs: pip install 'pydantic-ai-slim[openai]==2.84.0'
"""

from pydantic import BaseModel
from pydantic_ai import Agent


class Advice(BaseModel):
    clothes: str
    umbrella: bool


agent = Agent("openai:gpt-5.2", output_type=Advice)


@agent.tool_plain
def get_weather(city: str) -> str:
    """Return the weather in a city."""
    return f"It is 18 C and sunny in {city}."


@agent.tool_plain
def get_season() -> str:
    """Return the current season."""
    return "It is spring."


print(agent.run_sync("What should I wear in Paris?").output)
