from langchain_core.runnables import RunnableConfig
from langgraph.checkpoint.memory import InMemorySaver

from plumbing import Job


def checkpointer(job: Job) -> InMemorySaver | None:
    return InMemorySaver() if job.remember else None


def thread(job: Job) -> RunnableConfig:
    return {"configurable": {"thread_id": "1"}} if job.remember else {}
