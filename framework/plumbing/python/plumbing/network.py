"""Guards and times the process's sockets, which is where all of Python's HTTP clients meet."""

import contextlib
import selectors
import socket
import threading
import weakref
from collections.abc import Callable
from typing import Any
from urllib.parse import urlsplit

from .clock import Clock

_resolve = socket.getaddrinfo


class Network:
    """Lets the process reach one provider, and charges a clock with the time spent on it."""

    def __init__(self) -> None:
        self.clock = Clock()
        self._refused: list[str] = []
        self._allowed: set[tuple[str, int]] = set()
        self._sockets: weakref.WeakSet[socket.socket] = weakref.WeakSet()
        self._lock = threading.Lock()  # a blocking client connects from its own thread

    def allow(self, url: str) -> None:
        """Makes the host and port of url the only ones within reach."""
        parts = urlsplit(url)
        host, port = parts.hostname or "", parts.port or 80
        if (host, port) not in self._allowed:
            addresses = {(str(found[4][0]), port) for found in _resolve(host, port)}
            self._allowed = {(host, port), *addresses}

    def take_refused(self) -> list[str]:
        """Returns the addresses that were refused since it was last asked."""
        refused, self._refused = self._refused, []
        return refused

    def hang_up(self) -> None:
        """Ends every connection, which frees a thread that is blocked on one."""
        for connection in self._connections():
            with contextlib.suppress(OSError):
                connection.shutdown(socket.SHUT_RDWR)

    def install(self) -> None:
        """Takes over the socket module. Call it before any framework is imported."""
        for name in ("send", "sendall", "sendmsg", "recv", "recv_into"):
            if hasattr(socket.socket, name):
                setattr(socket.socket, name, self._timed(getattr(socket.socket, name)))
        for name in ("connect", "connect_ex"):
            setattr(socket.socket, name, self._guarded(getattr(socket.socket, name)))

        # A name is refused before it is looked up, since the look-up would leave too.
        def resolve(host: Any, port: Any, *rest: Any, **options: Any) -> Any:
            if host is not None:
                self._check(host, port)
            return _resolve(host, port, *rest, **options)

        socket.getaddrinfo = resolve

    def selector(self) -> selectors.BaseSelector:
        """Returns an event loop's selector, whose waits for the provider are charged."""
        network = self

        class Selector(selectors.DefaultSelector):
            def select(self, timeout: float | None = None) -> Any:
                if timeout == 0 or not network._has_any(self):
                    return super().select(timeout)
                with network.clock.model:
                    return super().select(timeout)

        return Selector()

    def _connections(self) -> list[socket.socket]:
        with self._lock:
            return list(self._sockets)

    def _has_any(self, selector: selectors.BaseSelector) -> bool:
        ours = {connection.fileno() for connection in self._connections()}
        return not ours.isdisjoint(selector.get_map())

    def _check(self, host: str | bytes, port: int | str | None) -> None:
        name = host.decode() if isinstance(host, bytes) else host
        if not any((name, str(port)) == (h, str(p)) for h, p in self._allowed):
            address = f"[{name}]:{port}" if ":" in name else f"{name}:{port}"
            self._refused.append(address)
            raise PermissionError(
                f"relay refused a request to {address}: it is outside the base URL"
            )

    def _guarded(self, connect: Callable[..., Any]) -> Callable[..., Any]:
        def guarded(connection: socket.socket, address: Any) -> Any:
            if connection.family not in (socket.AF_INET, socket.AF_INET6):
                return connect(connection, address)
            self._check(*address[:2])
            with self._lock:
                self._sockets.add(connection)
            with self.clock.model:
                return connect(connection, address)

        return guarded

    def _timed(self, method: Callable[..., Any]) -> Callable[..., Any]:
        def timed(connection: socket.socket, *arguments: Any, **options: Any) -> Any:
            if connection not in self._sockets:
                return method(connection, *arguments, **options)
            with self.clock.model:
                return method(connection, *arguments, **options)

        return timed
