from langchain_core.runnables import RunnableConfig
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.types import Checkpointer  # restart

from plumbing import Job
from restart import saver  # restart


def checkpointer(job: Job) -> Checkpointer:
    if job.state_dir:  # restart
        return saver(job)  # restart
    return InMemorySaver() if job.remember else None


def thread(job: Job) -> RunnableConfig:
    return {"configurable": {"thread_id": "1"}} if job.remember else {}
