from collections.abc import AsyncIterable


async def read_events(_context: object, events: AsyncIterable[object]) -> None:
    """Giving a run a handler is what makes the model stream."""
    async for _event in events:
        pass
