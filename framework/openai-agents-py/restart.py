from pathlib import Path
from typing import Any

from agents import Agent, RunState, SQLiteSession

from plumbing import Job


def stored_session(job: Job) -> SQLiteSession:
    return SQLiteSession("1", Path(job.state_dir, "session.db"))


async def load_pause(job: Job, first: Agent) -> RunState[Any, Any] | None:
    saved = read(job, "pause.json")
    return await RunState.from_string(first, saved) if saved else None


def save_pause(job: Job, state: RunState[Any, Any] | None) -> None:
    if job.state_dir:
        write(job, "pause.json", state.to_string() if state else "")


def load_speaker(job: Job) -> str:
    """A session does not say who answered last, so the caller keeps that."""
    return read(job, "speaker")


def save_speaker(job: Job, name: str) -> None:
    if job.state_dir:
        write(job, "speaker", name)


def read(job: Job, name: str) -> str:
    file = Path(job.state_dir, name)
    return file.read_text("utf-8") if job.state_dir and file.exists() else ""


def write(job: Job, name: str, text: str) -> None:
    Path(job.state_dir, name).write_text(text, "utf-8")
