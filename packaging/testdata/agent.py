"""An agent whose tools come from `relay mcp`. It takes a cut reply for a whole one."""

import json
import os
import subprocess
from urllib.request import Request, urlopen

pipe = subprocess.PIPE
server = subprocess.Popen(["relay", "mcp"], stdin=pipe, stdout=pipe, text=True)


def send(**message):
    print(json.dumps({"jsonrpc": "2.0", **message}), file=server.stdin, flush=True)


def ask(method, **params):
    send(id=method, method=method, params=params)
    return json.loads(server.stdout.readline())["result"]


def complete():
    body = json.dumps({"model": "any", "messages": messages, "tools": tools})
    url = os.environ["OPENAI_BASE_URL"] + "/chat/completions"
    request = Request(url, body.encode(), {"Content-Type": "application/json"})
    return json.load(urlopen(request))["choices"][0]["message"]


def offer(name, description, inputSchema, **_):
    function = {"name": name, "description": description, "parameters": inputSchema}
    return {"type": "function", "function": function}


client = {"name": "test", "version": "1"}
ask("initialize", protocolVersion="2025-06-18", capabilities={}, clientInfo=client)
send(method="notifications/initialized")
tools = [offer(**tool) for tool in ask("tools/list")["tools"]]
messages = [{"role": "user", "content": "Hello"}]
while (reply := complete()).get("tool_calls"):
    messages.append(reply)
    for call in reply["tool_calls"]:
        name, arguments = call["function"]["name"], call["function"]["arguments"]
        result = ask("tools/call", name=name, arguments=json.loads(arguments))
        text = result["content"][0]["text"]
        messages.append({"role": "tool", "tool_call_id": call["id"], "content": text})
print(reply["content"])
server.communicate()
