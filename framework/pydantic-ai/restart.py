from pathlib import Path

from pydantic_ai import Conversation, ConversationTypeAdapter

from plumbing import Job

FILE = "conversation.json"


def load(job: Job) -> Conversation | None:
    file = Path(job.state_dir, FILE)
    if job.state_dir and file.exists():
        return ConversationTypeAdapter.validate_json(file.read_bytes())
    return None


def save(job: Job, conversation: Conversation) -> None:
    if job.state_dir:
        saved = ConversationTypeAdapter.dump_json(conversation)
        Path(job.state_dir, FILE).write_bytes(saved)
