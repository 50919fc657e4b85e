"""Takes relay's orders, one run at a time."""

import asyncio
import contextlib
import importlib
import inspect
import os
import threading
import time
import traceback
from collections.abc import Awaitable, Callable
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple

from .account import as_message
from .binding import Binding
from .certificates import Certificates
from .clock import Clock
from .errors import error_text
from .floor import Floor
from .hello import Facts, hello
from .job import Ask, Decision, Result
from .memory import peak_rss
from .network import Network
from .pipe import Message, Pipe
from .profiles import ignore_aws_profiles

# A run that the user cancelled stays open so long,
# so that work which goes on behind its return is seen.
AFTER_CANCEL_S = 0.2


def serve(path_file: str, facts: Facts) -> None:
    """Serves the agent.py beside path_file until stdin closes."""
    pipe, network = Pipe(), Network()
    loop = asyncio.SelectorEventLoop(network.selector())
    network.install()
    ignore_aws_profiles()
    server = Server(Path(path_file).parent, pipe, network)
    pipe.send(hello(Path(path_file).parent, facts))

    def receive(message: Message) -> None:
        loop.call_soon_threadsafe(server.receive, message)

    threading.Thread(target=pipe.listen, args=[receive], daemon=True).start()
    asyncio.set_event_loop(loop)
    try:
        loop.run_forever()
    except BaseException as error:  # such as a framework's sys.exit()
        traceback.print_exc()
        server.finish({"panic": error_text(error), "error_class": type(error).__name__})
        os._exit(1)


class Built(NamedTuple):
    """An agent, and the job without a prompt that it was built for."""

    sent: Message
    ask: Ask


class Server:
    def __init__(self, folder: Path, pipe: Pipe, network: Network) -> None:
        self._folder, self._pipe, self._network = folder, pipe, network
        self._agent = importlib.import_module("agent")
        self._client("chat")
        self._floor, self._certificates = Floor(), Certificates()
        self._binding: Binding | None = None
        self._built: Built | None = None
        self._task: asyncio.Task[None] | None = None
        self._deadline: asyncio.Timeout | None = None
        self._beside: asyncio.Task[Message] | None = None  # another user's prompt
        self._setup_ns = 0
        self._cancelled = False

    def receive(self, message: Message) -> None:
        match message["type"]:
            case "run":
                self._start(lambda: self._run(message["job"]))
            case "floor":
                self._start(
                    lambda: self._post(message["url"], message.get("bodies") or [])
                )
            case "cancel":
                # Not at once, so that it cannot pass a run that has yet to start.
                asyncio.get_running_loop().call_soon(self._cancel, message)

    def finish(self, outcome: Message) -> None:
        """Sends `done`, if a run is under way."""
        if self._task is None:
            return
        ns = {**self._network.clock.read(), "setup": self._setup_ns}
        self._task = self._deadline = None
        if self._binding:
            self._binding.clock = None
            outcome |= self._binding.account.take()
        if "answer" not in outcome:  # whatever is left of a failed run must not go on
            self._pipe.abandon_calls()
            if not (self._binding and self._binding.job.remember):
                self._built = self._binding = None
                self._network.hang_up()
        outside = self._network.take_refused()
        self._pipe.send(
            {
                "type": "done",
                **outcome,
                "ns": ns,
                "outside": outside,
                "peak_rss": peak_rss(),
            }
        )

    def _start(self, work: Callable[[], Awaitable[Result]]) -> None:
        async def in_time() -> Result:
            # This is how a Python caller ends a run: it raises TimeoutError.
            async with asyncio.timeout(None) as self._deadline:
                return await work()

        async def carry_out() -> None:
            end = await _end_of(in_time())
            if self._beside:
                end["beside"] = await self._beside
            if self._cancelled:
                await asyncio.sleep(AFTER_CANCEL_S)
            self.finish(end)

        self._cancelled, self._beside = False, None
        self._setup_ns, self._network.clock = 0, Clock()
        self._task = asyncio.create_task(carry_out())

    def _cancel(self, message: Message) -> None:
        if self._beside:
            self._beside.cancel()
        if self._task and message.get("by_user"):
            self._cancelled = self._task.cancel()
        elif self._deadline:
            with contextlib.suppress(RuntimeError):  # it has expired already
                self._deadline.reschedule(0)

    async def _run(self, sent: Message) -> Result:
        prompt, beside = sent.pop("prompt"), sent.pop("beside", "")
        decisions = [Decision(**fields) for fields in sent.pop("decisions", [])]
        self._network.allow(sent["base_url"])
        if not (self._binding and self._built and self._built.sent == sent):
            self._binding = Binding(sent, self._pipe)
            client = self._client(self._binding.job.api)
            began = time.perf_counter_ns()
            with self._certificates.loaded_once():
                self._built = Built(sent, self._agent.build(self._binding.job, client))
            self._setup_ns = time.perf_counter_ns() - began
        self._binding.clock = self._network.clock = Clock()
        self._binding.decisions = decisions
        if beside:
            self._beside = asyncio.create_task(_end_of(_await(self._built.ask, beside)))
        return await _await(self._built.ask, prompt)

    async def _post(self, url: str, bodies: list[str]) -> Result:
        self._network.allow(url)
        self._network.clock = Clock()
        return await _await(self._floor.post, url, bodies)

    def _client(self, api: str) -> ModuleType | None:
        """Imports what the agent needs for one API, when it first needs it."""
        has_file = (self._folder / f"{api}.py").exists()
        return importlib.import_module(api) if has_file else None


async def _end_of(work: Awaitable[Result]) -> Message:
    try:
        return as_message(await work)
    except (Exception, asyncio.CancelledError) as error:
        return {"error": error_text(error), "error_class": type(error).__name__}


async def _await(function: Callable[..., Any], *arguments: object) -> Result:
    if inspect.iscoroutinefunction(function):
        return await function(*arguments)
    return await asyncio.to_thread(function, *arguments)
