from typing import Any


def text_of(blocks: list[Any]) -> str:
    """Joins what str(result) shows, without its line end after each block."""
    cited = (b.get("citationsContent", {}).get("content", [b]) for b in blocks)
    return "".join(part.get("text", "") for parts in cited for part in parts)
