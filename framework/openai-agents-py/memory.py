from functools import partial
from typing import Any

from agents import SQLiteSession

from plumbing import Job
from restart import stored_session  # restart


def with_session(job: Job, run: Any) -> Any:
    """Without a file's name, the session's database is in memory."""
    if job.state_dir:  # restart
        return partial(run, session=stored_session(job))  # restart
    return partial(run, session=SQLiteSession("1")) if job.remember else run
