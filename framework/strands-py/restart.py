from typing import Any

from strands.session import SnapshotSessionManager
from strands.storage import LocalFileStorage

from plumbing import Job


def session_manager(job: Job) -> Any:
    if not job.state_dir:
        return None
    return SnapshotSessionManager("1", storage=LocalFileStorage(job.state_dir))
