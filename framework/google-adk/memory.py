from collections.abc import Callable

from google.adk.sessions import Session

from plumbing import Job


def memory(job: Job) -> Callable[[Session], Session]:
    """Picks the session for a prompt: in a conversation the first, which holds it."""
    first: Session | None = None

    def pick(fresh: Session) -> Session:
        nonlocal first
        if first is None or not job.remember:
            first = fresh
        return first

    return pick
