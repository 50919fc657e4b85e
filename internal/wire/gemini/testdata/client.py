"""Plays one tool round in a chat of google-genai's, in both modes, with each model that its arguments name."""

import json
import logging
import sys
from typing import Any

from google import genai
from google.genai import chats, errors, types

Json = dict[str, Any]
logging.disable(logging.WARNING)  # it warns of each reply that is more than text
client = genai.Client()
config = types.GenerateContentConfig(
    tools=[
        types.Tool(
            function_declarations=[
                types.FunctionDeclaration(name="f", parameters={"type": "OBJECT"})
            ]
        )
    ]
)


def send(chat: chats.Chat, stream: bool, message: list[types.Part]) -> Json:
    heard: Json = {"text": "", "calls": []}
    for chunk in (
        chat.send_message_stream(message) if stream else [chat.send_message(message)]
    ):
        heard["text"] += chunk.text or ""
        heard["calls"] += [
            {"id": call.id, "name": call.name, "arguments": json.dumps(call.args)}
            for call in chunk.function_calls or []
        ]
        if usage := chunk.usage_metadata:
            heard["input"] = usage.prompt_token_count
            heard["output"] = (usage.candidates_token_count or 0) + (
                usage.thoughts_token_count or 0
            )
    return heard


def result(call: Json) -> types.Part:
    return types.Part(
        function_response=types.FunctionResponse(
            id=call["id"], name=call["name"], response={"output": "1"}
        )
    )


def play(model: str, stream: bool) -> Json:
    outcome: Json = {"model": model, "stream": stream}
    chat = client.chats.create(model=model, config=config)
    try:
        first = send(chat, stream, [types.Part(text="Go.")])
        outcome["replies"] = [
            first,
            send(chat, stream, [result(call) for call in first["calls"]]),
        ]
    except (errors.APIError, ValueError) as error:
        outcome["error"] = str(error)
    return outcome


print(
    json.dumps(
        [play(model, stream) for model in sys.argv[1:] for stream in (False, True)]
    )
)
