from typing import Any

from agent_framework.openai import OpenAIChatCompletionClient
from openai import AsyncOpenAI

from plumbing import Job


def connect(job: Job) -> tuple[OpenAIChatCompletionClient, dict[str, Any]]:
    # Held equal: the option max_tokens would always be sent as max_completion_tokens.
    settings = job.settings
    body = dict(settings.extra)
    if settings.max_tokens:
        body[settings.max_tokens_field] = settings.max_tokens
    options = {
        "temperature": settings.temperature,
        "seed": settings.seed,
        "extra_body": body,
    }

    sdk = AsyncOpenAI(
        base_url=job.base_url,
        api_key=job.api_key,
        **job.unless_retries(max_retries=0),  # Held equal
    )
    return OpenAIChatCompletionClient(model=job.model, async_client=sdk), options
