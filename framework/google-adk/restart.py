from pathlib import Path

from google.adk.agents import Agent
from google.adk.runners import Runner
from google.adk.sessions import Session

from plumbing import Job


def stored_runner(job: Job, agent: Agent) -> Runner:
    # Imported here, so that an agent which saves nothing does not load it.
    from google.adk.sessions.sqlite_session_service import SqliteSessionService

    sessions = SqliteSessionService(str(Path(job.state_dir, "sessions.db")))
    return Runner(app_name="app", agent=agent, session_service=sessions)


async def stored_session(runner: Runner) -> Session:
    sessions, app = runner.session_service, runner.app_name
    found = await sessions.get_session(app_name=app, user_id="user", session_id="1")
    return found or await sessions.create_session(
        app_name=app, user_id="user", session_id="1"
    )
