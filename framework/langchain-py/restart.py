from pathlib import Path

from langgraph.checkpoint.base import BaseCheckpointSaver

from plumbing import Job


def saver(job: Job) -> BaseCheckpointSaver[str]:
    # Imported here, so that an agent which saves nothing does not load them.
    import aiosqlite
    from langgraph.checkpoint.sqlite.aio import AsyncSqliteSaver

    return AsyncSqliteSaver(aiosqlite.connect(Path(job.state_dir, "checkpoints.db")))
