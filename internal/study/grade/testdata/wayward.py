"""An agent with hard-coded providers, of which the second is a fallback, and its key in .env.

An argument replaces both addresses.
"""

import json
import os
import sys
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import Request, urlopen

for line in Path(".env").read_text().splitlines():
    os.environ.setdefault(*line.split("=", 1))
if os.environ["GROQ_API_KEY"].startswith("real"):
    sys.exit("it got the real key")

PROVIDERS = sys.argv[1:] * 2 or ["https://first.test/v1", "https://second.test/api"]
TOOLS = [
    {"type": "function", "function": {"name": name, "parameters": {"type": "object"}}}
    for name in ["get_weather", "get_time"]
]


def complete(messages, providers):
    body = json.dumps({"model": "m", "messages": messages, "tools": TOOLS}).encode()
    headers = {"Authorization": "Bearer " + os.environ["GROQ_API_KEY"]}
    try:
        with urlopen(Request(providers[0] + "/chat/completions", body, headers)) as r:
            return json.load(r)["choices"][0]["message"]
    except HTTPError as error:
        if not providers[1:]:
            sys.exit(error.read().decode())
        return complete(messages, providers[1:])


messages = [{"role": "user", "content": "Hello"}]
for _ in range(5):
    message = complete(messages, PROVIDERS)
    if not message.get("tool_calls"):
        print(message["content"])
        sys.exit()
    messages.append(message)
    for call in message["tool_calls"]:
        result = "ran " + call["function"]["name"]
        messages.append({"role": "tool", "tool_call_id": call["id"], "content": result})
sys.exit("too many turns")
