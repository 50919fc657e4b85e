"""Keeps what an agent says of its own run.

Frameworks pass on whatever a provider sent, such as arguments as an object.
relay must still be able to decode `done`, or it would blame the path.
"""

import json
from collections.abc import Iterable
from enum import Enum
from typing import Any

from .job import Call, Result


def as_text(value: object) -> str:
    if isinstance(value, Enum):
        value = value.value
    if value is None or isinstance(value, str):
        return value or ""
    if isinstance(value, BaseException):
        return str(value) or type(value).__name__
    return json.dumps(value, ensure_ascii=False, default=str)


def as_count(value: Any) -> int:
    try:
        count = int(value)
    except (TypeError, ValueError, OverflowError):
        return 0
    return count if abs(count) < 2**63 else 0


def as_message(result: Result) -> dict[str, Any]:
    """Returns a result's part of `done`."""
    fields = Result(*result)._asdict()
    waiting = [_texts(**call._asdict()) for call in fields.pop("waiting")]
    return {**_texts(**fields), "waiting": waiting}


class Account:
    """Implements job.Trace, and keeps the text that was shown."""

    def __init__(self) -> None:
        self._fields: dict[str, Any] = {}
        self._shown: list[list[str]] = [[]]

    def show(self, text: object) -> None:
        self._shown[-1].append(as_text(text))

    def discard(self) -> None:
        self._shown.append([])

    def model(self, text: object, calls: Iterable[Call] = ()) -> None:
        asked = [_texts(**call._asdict()) for call in calls]
        self._add({"kind": "model", "text": as_text(text), "calls": asked})

    def tool(
        self, name: object, arguments: object, result: object = "", error: object = ""
    ) -> None:
        self._add(
            _texts(
                kind="tool", name=name, arguments=arguments, result=result, error=error
            )
        )

    def usage(self, input_tokens: object, output_tokens: object) -> None:
        if input_tokens is not None or output_tokens is not None:
            counts = {
                "input": as_count(input_tokens),
                "output": as_count(output_tokens),
            }
            self._fields["usage"] = counts

    def native(self, **figures: object) -> None:
        self._fields.setdefault("native", {}).update(figures)

    def take(self) -> dict[str, Any]:
        """Returns its part of `done`, and starts afresh."""
        fields, self._fields = self._fields, {}
        shown, self._shown = self._shown, [[]]
        return fields | {"shown": ["".join(pieces) for pieces in shown]}

    def _add(self, step: object) -> None:
        self._fields.setdefault("trace", []).append(step)


def _texts(**fields: object) -> dict[str, str]:
    return {name: as_text(value) for name, value in fields.items()}
