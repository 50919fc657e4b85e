"""Splits a run's time into model and tools."""

import threading
import time
from collections.abc import Callable


class Span:
    """Charges its clock while it is entered. Any threads may enter it at once."""

    def __init__(self, advance: Callable[[], None], lock: threading.Lock) -> None:
        self._advance, self._lock = advance, lock
        self.depth = self.spent = 0

    def __enter__(self) -> None:
        with self._lock:
            self._advance()
            self.depth += 1

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self._advance()
            self.depth -= 1


class Clock:
    """Counts overlapping spans once, and as the model's."""

    def __init__(self, now: Callable[[], int] = time.perf_counter_ns) -> None:
        self._now, self._lock = now, threading.Lock()
        self._start = self._last = now()
        self.model = Span(self._advance, self._lock)
        self.tools = Span(self._advance, self._lock)

    def read(self) -> dict[str, int]:
        """Returns the nanoseconds so far."""
        with self._lock:
            self._advance()
            total = self._last - self._start
            return {
                "total": total,
                "model": self.model.spent,
                "tools": self.tools.spent,
            }

    def _advance(self) -> None:
        now = self._now()
        if self.model.depth:
            self.model.spent += now - self._last
        elif self.tools.depth:
            self.tools.spent += now - self._last
        self._last = now
