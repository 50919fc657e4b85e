"""Plays one tool round with each model in both modes, through boto3. Its arguments are the URL and the models."""

import json
import sys
from collections import defaultdict
from collections.abc import Iterable
from typing import Any

import boto3
from botocore.exceptions import ClientError

Json = dict[str, Any]
TOOLS = {
    "tools": [{"toolSpec": {"name": "f", "inputSchema": {"json": {"type": "object"}}}}]
}
client = boto3.client("bedrock-runtime", endpoint_url=sys.argv[1])


def assemble(events: Iterable[Json]) -> tuple[list[Json], Json]:
    blocks: dict[int, Json] = defaultdict(dict)
    usage: Json = {}
    for event in events:
        if start := event.get("contentBlockStart"):
            blocks[start["contentBlockIndex"]] = start["start"]
        elif piece := event.get("contentBlockDelta"):
            add(blocks[piece["contentBlockIndex"]], piece["delta"])
        elif "metadata" in event:
            usage = event["metadata"]["usage"]
    for block in blocks.values():
        if use := block.get("toolUse"):
            use["input"] = json.loads(use.get("input") or "{}")
    return [block for block in blocks.values() if block], usage


def add(block: Json, delta: Json) -> None:
    if delta.get("text"):
        block["text"] = block.get("text", "") + delta["text"]
    elif "toolUse" in delta:
        use = block["toolUse"]
        use["input"] = use.get("input", "") + delta["toolUse"]["input"]
    elif "toolResult" in delta:
        block["toolResult"]["content"] = delta["toolResult"]
    elif "redactedContent" in delta.get("reasoningContent", {}):
        block.update(delta)
    elif "reasoningContent" in delta:
        thought = block.setdefault("reasoningContent", {"reasoningText": {}})
        for key, piece in delta["reasoningContent"].items():
            held = thought["reasoningText"]
            held[key] = held.get(key, "") + piece


def ask(model: str, stream: bool, messages: list[Json]) -> Json:
    request = {"modelId": model, "messages": messages, "toolConfig": TOOLS}
    if stream:
        blocks, usage = assemble(client.converse_stream(**request)["stream"])
    else:
        reply = client.converse(**request)
        blocks, usage = reply["output"]["message"]["content"], reply["usage"]
    uses = [b["toolUse"] for b in blocks if "toolUse" in b]
    uses = [use for use in uses if use.get("type") != "server_tool_use"]
    results = [
        {"toolResult": {"toolUseId": use["toolUseId"], "content": [{"text": "1"}]}}
        for use in uses
    ]
    messages += [
        {"role": "assistant", "content": blocks},
        {"role": "user", "content": results},
    ]
    parts = [
        p for b in blocks for p in b.get("citationsContent", {}).get("content", [b])
    ]
    cached = usage.get("cacheReadInputTokens", 0) + usage.get(
        "cacheWriteInputTokens", 0
    )
    return {
        "text": "".join(part.get("text", "") for part in parts),
        "calls": [
            {
                "id": use["toolUseId"],
                "name": use["name"],
                "arguments": json.dumps(use["input"]),
            }
            for use in uses
        ],
        "input": usage["inputTokens"] + cached,
        "output": usage["outputTokens"],
    }


def play(model: str, stream: bool) -> Json:
    outcome: Json = {"model": model, "stream": stream}
    messages = [{"role": "user", "content": [{"text": "Go."}]}]
    try:
        outcome["replies"] = [ask(model, stream, messages) for _ in range(2)]
    except ClientError as error:
        outcome["error"] = str(error)
    return outcome


print(
    json.dumps(
        [play(model, stream) for model in sys.argv[2:] for stream in (False, True)]
    )
)
