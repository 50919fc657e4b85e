from typing import Any

from langgraph.pregel import Pregel


async def stream(agent: Pregel[Any, Any, Any, Any], state: Any) -> Any:
    """Returns the last state. The "messages" mode is what makes the model stream."""
    async for mode, chunk in agent.astream(state, stream_mode=["messages", "values"]):
        if mode == "values":
            state = chunk
    return state
