from functools import partial
from typing import Any

from agents import SQLiteSession

from plumbing import Job


def with_session(job: Job, run: Any) -> Any:
    """Without a file's name, the session's database is in memory."""
    return partial(run, session=SQLiteSession("1")) if job.remember else run
