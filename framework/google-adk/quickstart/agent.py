# Follows https://google.github.io/adk-docs/tutorials/agent-team/, step 1,
# and the docstring of StreamingMode.SSE.

import asyncio
import json
import os
import sys

from google.adk.agents import Agent, RunConfig
from google.adk.agents.run_config import (
    StreamingMode,  # pyright: ignore[reportPrivateImportUsage]
)
from google.adk.runners import InMemoryRunner
from google.genai import types


def log(name: str, arguments: dict[str, str], **outcome: object) -> None:
    """Appends a tool's run to the log that `relay grade` reads."""
    with open(os.environ.get("RELAY_TOOL_LOG", os.devnull), "a") as file:
        print(json.dumps({"name": name, "arguments": arguments, **outcome}), file=file)


def get_weather(city: str) -> dict[str, str]:
    """Get the weather in a city."""
    if city == "Atlantis":
        error = f"There is no weather station in {city}."
        log("get_weather", {"city": city}, error=error)
        return {"status": "error", "error_message": error}
    weather = {"status": "success", "report": f"It is 18 C and sunny in {city}."}
    log("get_weather", {"city": city}, result=weather)
    return weather


def get_time() -> str:
    """Get the time of day."""
    time = "It is half past nine."
    log("get_time", {}, result=time)
    return time


def get_alerts(city: str) -> str:
    """Get the weather alerts for a city."""
    log("get_alerts", {"city": city}, result="")
    return ""


agent = Agent(
    name="assistant",
    model="gemini-3.5-flash",
    instruction="You are a helpful assistant.",
    tools=[get_weather, get_time, get_alerts],
)


async def main() -> None:
    runner = InMemoryRunner(agent)
    session = await runner.session_service.create_session(
        app_name=runner.app_name, user_id="user"
    )
    streams = "--stream" in sys.argv
    mode = StreamingMode.SSE if streams else StreamingMode.NONE
    async for event in runner.run_async(
        user_id="user",
        session_id=session.id,
        new_message=types.UserContent("What is the weather in Paris?"),
        run_config=RunConfig(streaming_mode=mode),
    ):
        if not (event.content and event.content.parts):
            continue
        text = "".join(part.text or "" for part in event.content.parts)
        if streams and event.partial and not event.get_function_calls():
            print(text, end="", flush=True)
        elif not streams and event.is_final_response():
            print(text)


asyncio.run(main())
