import json
from pathlib import Path
from typing import Any

from agent_framework import Agent, AgentResponse, AgentSession, Content

from plumbing import Job

FILE = "conversation.json"


def load(job: Job) -> dict[str, Any]:
    file = Path(job.state_dir, FILE)
    return json.loads(file.read_bytes()) if job.state_dir and file.exists() else {}


def load_session(job: Job, agent: Agent) -> AgentSession | None:
    if saved := load(job):
        return AgentSession.from_dict(saved["session"])
    return agent.create_session() if job.state_dir else None


def load_requests(job: Job) -> list[Content]:
    return [Content.from_dict(request) for request in load(job).get("requests", [])]


def save(job: Job, session: AgentSession | None, response: AgentResponse) -> None:
    if session:
        requests = [request.to_dict() for request in response.user_input_requests]
        saved = {"session": session.to_dict(), "requests": requests}
        Path(job.state_dir, FILE).write_text(json.dumps(saved), "utf-8")


def checkpoints(job: Job) -> Any:
    # Imported here, so that a single agent does not load the workflows.
    from agent_framework import FileCheckpointStorage

    return FileCheckpointStorage(job.state_dir) if job.state_dir else None


async def restore(workflow: Any, storage: Any) -> list[Any]:
    """Loads a workflow's last checkpoint, if any, and returns the requests that wait."""
    last = storage and await storage.get_latest(workflow_name=workflow.name)
    if not last:
        return []
    result = await workflow.run(checkpoint_id=last.checkpoint_id)
    return result.get_request_info_events()
