"""Adds to relay's job what cannot travel as JSON."""

import asyncio
import copy
import dataclasses
from concurrent.futures import Future

from .account import Account
from .clock import Clock
from .job import Decision, Job, Settings, SubAgent, Tool, ToolError
from .pipe import Message, Pipe


class Binding:
    """Ties the tools and the trace of one job to whichever of its runs is under way."""

    def __init__(self, sent: Message, pipe: Pipe) -> None:
        self._pipe = pipe
        self.clock: Clock | None = None  # set while a run is under way
        self.account = Account()
        self.decisions: list[Decision] = []
        sent = copy.deepcopy(sent)  # a framework may change a schema in place
        known = {field.name for field in dataclasses.fields(Settings)}
        settings = {
            k: v for k, v in sent["settings"].items() if k in known and v is not None
        }
        self.job = Job(
            api=sent.get("api", "chat"),
            base_url=sent["base_url"],
            api_key=sent["api_key"],
            model=sent["model"],
            stream=sent["stream"],
            settings=Settings(**settings),
            tools=[self._tool(tool) for tool in sent.get("tools") or []],
            trace=self.account,
            show=self.account.show,
            discard=self.account.discard,
            gated=sent.get("gated", []),
            decisions=lambda: self.decisions,
            agents=[self._agent(agent) for agent in sent.get("agents", [])],
            state_dir=sent.get("state_dir", ""),
            remedy=sent.get("remedy", ""),
            retries=sent.get("retries", False),
            remember=sent.get("remember", False),
        )

    def _agent(self, sent: Message) -> SubAgent:
        tools = [self._tool(tool) for tool in sent["tools"] or []]
        handoff = sent.get("handoff", False)
        return SubAgent(
            sent["name"], sent["description"], sent["system"], tools, handoff
        )

    def _tool(self, sent: Message) -> Tool:
        name, canned = sent["name"], sent.get("canned")

        def running() -> Clock:
            if self.clock is None:
                raise ToolError(f"{name} was called after its run had ended")
            return self.clock

        def start(arguments: str) -> Future[str]:
            return self._pipe.call(name, arguments)

        async def call(arguments: str) -> str:
            if canned is not None:
                return canned
            with running().tools:
                return await asyncio.wrap_future(start(arguments))

        def call_blocking(arguments: str) -> str:
            if canned is not None:
                return canned
            with running().tools:
                return start(arguments).result()

        return Tool(
            name, sent.get("description", ""), sent["parameters"], call, call_blocking
        )
