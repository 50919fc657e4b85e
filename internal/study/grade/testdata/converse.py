"""An agent on boto3 alone. It names no address, no region and no credentials."""

import boto3

client = boto3.client("bedrock-runtime")
schema = {"type": "object", "properties": {"city": {"type": "string"}}}
tools = [{"toolSpec": {"name": "get_weather", "inputSchema": {"json": schema}}}]
messages = [{"role": "user", "content": [{"text": "What is the weather in Paris?"}]}]


def result_of(call):
    weather = f"It is sunny in {call['input']['city']}."
    return {"toolUseId": call["toolUseId"], "content": [{"text": weather}]}


while True:
    response = client.converse(
        modelId="global.anthropic.claude-sonnet-4-6",
        messages=messages,
        toolConfig={"tools": tools},
    )
    message = response["output"]["message"]
    if response["stopReason"] != "tool_use":
        break
    calls = [block["toolUse"] for block in message["content"] if "toolUse" in block]
    results = [{"toolResult": result_of(call)} for call in calls]
    messages += [message, {"role": "user", "content": results}]

print("".join(block.get("text", "") for block in message["content"]))
