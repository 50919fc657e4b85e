"""A shop's agent on the OpenAI Agents SDK. It hands refunds over to billing, which asks a person first.

Each start answers RELAY_PROMPT, or goes on from its pause with RELAY_DECISION.

It needs: pip install openai-agents==0.30.0
"""

import asyncio
import json
import os
import tempfile
from collections.abc import Mapping
from pathlib import Path

from agents import (
    Agent,
    Runner,
    RunState,
    SQLiteSession,
    function_tool,
    set_tracing_disabled,
)

set_tracing_disabled(True)


def logged(name: str, arguments: Mapping[str, object], result: str) -> str:
    """Tell relay what really ran."""
    with open(os.environ.get("RELAY_TOOL_LOG", os.devnull), "a") as log:
        line = {"name": name, "arguments": arguments, "result": result}
        print(json.dumps(line), file=log)
    return result


@function_tool
def find_order(order: str) -> str:
    """Say where an order is."""
    return logged("find_order", {"order": order}, f"Order {order} was delivered.")


@function_tool(needs_approval=True)
def refund(order: str, euros: int) -> str:
    """Pay money back for an order."""
    arguments = {"order": order, "euros": euros}
    return logged("refund", arguments, f"Paid {euros} euros for order {order}.")


billing = Agent(
    name="billing",
    instructions="You handle refunds.",
    model="gpt-4o-mini",
    tools=[find_order, refund],
)
front_desk = Agent(
    name="front_desk",
    instructions="Answer questions about orders, and hand refunds over to billing.",
    model="gpt-4o-mini",
    tools=[find_order],
    handoffs=[billing],
)


folder = Path(tempfile.gettempdir(), "relay-refunds")
folder.mkdir(mode=0o700, exist_ok=True)
name = os.environ.get("RELAY_SESSION", "demo")
session = SQLiteSession(name, folder / f"{name}.db")
paused = folder / f"{name}.json"

given: str | RunState = os.environ.get("RELAY_PROMPT", "Please refund order A-17.")
if decision := os.environ.get("RELAY_DECISION"):
    given = asyncio.run(RunState.from_string(front_desk, paused.read_text()))
    for call in given.get_interruptions():
        if decision == "approve":
            given.approve(call)
        else:
            given.reject(call)

result = asyncio.run(Runner.run(front_desk, given, session=session))
if result.interruptions:
    paused.write_text(result.to_state().to_string())
    for call in result.interruptions:
        print(f"Waiting for approval: {call.name} {call.arguments}")
else:
    print(result.final_output)
