from typing import Any

from langchain.messages import AIMessage
from langgraph.pregel import Pregel

from plumbing import Job


async def stream(job: Job, agent: Pregel[Any, Any, Any, Any], state: Any) -> Any:
    """Shows the model's tokens, and returns the last state."""
    parts = agent.astream(state, stream_mode=["messages", "values"], version="v2")
    pauses = {}  # approval
    async for part in parts:
        if part["type"] == "values":
            state = part["data"]
            pauses |= {pause.id: pause for pause in part["interrupts"]}  # approval
            state = {**state, "__interrupt__": [*pauses.values()]}  # approval
        elif part["type"] == "messages":
            token, _metadata = part["data"]
            if isinstance(token, AIMessage):  # the tools' results come here too
                job.show(token.text)
    return state
