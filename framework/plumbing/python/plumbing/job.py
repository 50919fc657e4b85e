"""What a Python path is handed and gives back. It mirrors package spec."""

from collections.abc import Awaitable, Callable, Iterable
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Protocol


@dataclass(frozen=True)
class Settings:
    """Held equal: every path gets the same values, in the fields of the job's API."""

    system: str = ""  # when empty, no system message is sent
    max_model_calls: int = 0
    max_tokens: int = 0  # when zero, it is not sent
    max_tokens_field: str = "max_tokens"
    temperature: float | None = None
    seed: int | None = None
    stream_usage: bool = False
    extra: dict[str, Any] = field(default_factory=dict)  # further fields of a request


class ToolError(Exception):
    """A tool failed. The message is meant for the model."""


@dataclass(frozen=True)
class Tool:
    name: str
    description: str
    parameters: dict[str, Any]
    # Both run the tool on JSON text, and raise ToolError if it fails.
    call: Callable[[str], Awaitable[str]]
    call_blocking: Callable[[str], str]


class Call(NamedTuple):
    """A call that the model asked for. Arguments that are not text are sent as JSON."""

    id: object
    name: object
    arguments: object


@dataclass(frozen=True)
class Decision:
    """A person's word on a call, which is as the agent listed it."""

    name: str
    arguments: str
    approved: bool
    id: str = ""
    reason: str = ""  # why it was refused, in words for the model


@dataclass(frozen=True)
class SubAgent:
    """A second agent, with the job's model and settings."""

    name: str
    description: str  # tells the first agent's model what it is for
    system: str  # its own, as its tools are: the first agent has neither
    tools: list[Tool]
    handoff: bool  # it takes the conversation over; otherwise it is a tool


class Trace(Protocol):
    """Takes the agent's own account of a run, which is kept if the run then fails."""

    def model(self, text: object, calls: Iterable[Call] = ()) -> None: ...

    def tool(
        self, name: object, arguments: object, result: object = "", error: object = ""
    ) -> None: ...

    def usage(self, input_tokens: object, output_tokens: object) -> None:
        """Sets the run's total so far."""

    def native(self, **figures: object) -> None:
        """Takes further figures. Only those named *_ms may differ between equal runs."""


@dataclass(frozen=True)
class Job:
    """Everything that an agent needs but the prompt."""

    api: str
    base_url: str  # ends in /v1
    api_key: str
    model: str
    stream: bool
    settings: Settings
    tools: list[Tool]
    trace: Trace
    show: Callable[[object], None]  # gives the caller a piece of streamed text
    # Tells the caller to drop the text of the reply that has just failed.
    discard: Callable[[], None]
    # Names the tools that need a person's approval, whichever agent has them.
    gated: list[str]
    # Returns one for each call that waited, while an Ask with no prompt goes on.
    decisions: Callable[[], list[Decision]]
    agents: list[SubAgent]  # those that the first may hand over to, or call as tools
    # A folder for all that must outlast the process. It is empty in a new
    # conversation, and its name may change.
    state_dir: str = ""
    retries: bool = False  # leaves the framework's default retries on
    remember: bool = False  # makes all prompts one conversation, also after a failure
    remedy: str = ""  # a change that the findings offer for this path, to be tried

    def unless_retries(self, **options: Any) -> dict[str, Any]:
        """Returns the options that turn retries off, or none if they are to stay on."""
        return {} if self.retries else options


class Result(NamedTuple):
    answer: object = ""
    stop: object = ""  # why the run ended, in the framework's own word
    unraised: object = ""  # a failure that the framework only records
    # The calls for which the run has paused, as a person would be shown them.
    # Each id comes back in a Decision.
    waiting: Iterable[Call] = ()


# Answers one prompt: in a new conversation, unless the job says remember.
# One that is not async gets a thread. A feature may ask more of it:
# to go on from a pause, or to answer two prompts at once.
Ask = Callable[[str], Awaitable[Result]] | Callable[[str], Result]
