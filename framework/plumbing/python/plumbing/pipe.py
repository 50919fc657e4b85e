"""The pipe to relay: its messages, and the tools that run at its other end."""

import itertools
import json
import os
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any

from .job import ToolError

Message = dict[str, Any]


class Pipe:
    def __init__(self) -> None:
        # Whatever else is printed, also by native code, goes to stderr.
        self._out = os.fdopen(os.dup(1), "wb")
        os.dup2(2, 1)
        self._lock = threading.Lock()
        # Ids never repeat, so a late result cannot reach a later run.
        self._ids = itertools.count(1)
        self._open_calls: dict[int, Future[str]] = {}

    def send(self, message: Message) -> None:
        line = json.dumps(message, default=str).encode() + b"\n"
        with self._lock:
            self._out.write(line)
            self._out.flush()

    def call(self, name: str, arguments: object) -> Future[str]:
        """Starts a tool. An agent that passes on what a provider sent may hand it anything."""
        if not isinstance(arguments, str):
            raise ToolError(f"invalid arguments: {type(arguments).__name__}, not text")
        number, result = next(self._ids), Future[str]()
        self._open_calls[number] = result
        self.send({"type": "tool", "id": number, "name": name, "arguments": arguments})
        return result

    def abandon_calls(self) -> None:
        while self._open_calls:
            self._open_calls.popitem()[1].cancel()

    def listen(self, receive: Callable[[Message], object]) -> None:
        """Reads relay's messages, and ends the process with them."""
        for line in sys.stdin.buffer:
            message = json.loads(line)
            if message["type"] == "tool_result":
                self._finish(message)
            else:
                receive(message)
        os._exit(0)

    def _finish(self, message: Message) -> None:
        result = self._open_calls.pop(message["id"], None)
        if result is None or not result.set_running_or_notify_cancel():
            return
        if message.get("error"):
            result.set_exception(ToolError(message["error"]))
        else:
            result.set_result(message.get("result", ""))
