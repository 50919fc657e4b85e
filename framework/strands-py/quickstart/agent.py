# Follows https://strandsagents.com/docs/user-guide/sdk/quickstart/python/,
# and the guide "Stream responses".

import asyncio
import json
import os
import sys

from strands import Agent, tool


def log(name: str, arguments: dict[str, str], **outcome: object) -> None:
    """Appends a tool's run to the log that `relay grade` reads."""
    with open(os.environ.get("RELAY_TOOL_LOG", os.devnull), "a") as file:
        print(json.dumps({"name": name, "arguments": arguments, **outcome}), file=file)


@tool
def get_weather(city: str) -> str:
    """Get the weather in a city."""
    if city == "Atlantis":
        error = f"There is no weather station in {city}."
        log("get_weather", {"city": city}, error=error)
        raise ValueError(error)
    weather = f"It is 18 C and sunny in {city}."
    log("get_weather", {"city": city}, result=weather)
    return weather


@tool
def get_time() -> str:
    """Get the time of day."""
    time = "It is half past nine."
    log("get_time", {}, result=time)
    return time


@tool
def get_alerts(city: str) -> str:
    """Get the weather alerts for a city."""
    log("get_alerts", {"city": city}, result="")
    return ""


agent = Agent(
    system_prompt="You are a helpful assistant.",
    tools=[get_weather, get_time, get_alerts],
    callback_handler=None,
)


async def stream(question: str) -> None:
    async for event in agent.stream_async(question):
        if "data" in event:
            print(event["data"], end="", flush=True)


question = "What is the weather in Paris?"
if "--stream" in sys.argv:
    asyncio.run(stream(question))
else:
    print(agent(question))
