"""An agent that does what the prompt names."""

import asyncio
import json
import sys
from dataclasses import asdict
from urllib.request import urlopen

from plumbing import Call, Result, ToolError

builds = 0


def build(job, _client):
    global builds
    builds += 1

    def get():
        with urlopen(job.model) as response:
            return response.read().decode()

    async def output_of(tool):
        try:
            return await tool.call("{}")
        except ToolError as error:
            return str(error)

    async def ask(prompt):
        match prompt:
            case "tools":
                print("noise")
                return Result(
                    "|".join(await asyncio.gather(*map(output_of, job.tools)))
                )
            case "get" | "get plainly":
                return Result(await asyncio.to_thread(get))
            case "settings":
                return Result(job.settings.seed)
            case "builds":
                return Result(builds)
            case "fail":
                job.trace.usage(1, 2)
                job.trace.model(None, [Call(None, "a", {"b": 1})])
                raise ValueError("outer") from OSError("inner")
            case "pause":
                return Result(waiting=[Call("7", "pay", {"euros": 12})])
            case "":
                return Result(json.dumps([builds, list(map(asdict, job.decisions()))]))
            case "leak":
                sys.exit("late")

    return ask
