"""A small agent on the OpenAI Agents SDK. Its client reads OPENAI_BASE_URL and OPENAI_API_KEY.

It needs: pip install openai-agents==0.28.0
"""

import json
import os
from datetime import UTC, datetime

from agents import Agent, Runner, function_tool, set_tracing_disabled

set_tracing_disabled(True)


def logged(name: str, arguments: dict[str, str], result: str) -> str:
    """Tell relay what really ran."""
    with open(os.environ.get("RELAY_TOOL_LOG", os.devnull), "a") as log:
        print(
            json.dumps({"name": name, "arguments": arguments, "result": result}),
            file=log,
        )
    return result


@function_tool
def get_weather(city: str) -> str:
    """Return the weather in a city."""
    return logged("get_weather", {"city": city}, f"It is 18 C and sunny in {city}.")


@function_tool
def get_time() -> str:
    """Return the current UTC time."""
    return logged("get_time", {}, datetime.now(UTC).isoformat(timespec="seconds"))


agent = Agent(name="Assistant", model="gpt-4o-mini", tools=[get_weather, get_time])
print(
    Runner.run_sync(agent, "What are the weather in Paris and the time?").final_output
)
