from typing import Any

from agent_framework.openai import OpenAIChatClient
from openai import AsyncOpenAI

from plumbing import Job


def connect(job: Job) -> tuple[OpenAIChatClient, dict[str, Any]]:
    # Held equal
    options = {
        "max_tokens": job.settings.max_tokens or None,
        "temperature": job.settings.temperature,
        "extra_body": job.settings.extra,
    }

    sdk = AsyncOpenAI(
        base_url=job.base_url,
        api_key=job.api_key,
        **job.unless_retries(max_retries=0),  # Held equal
    )
    return OpenAIChatClient(model=job.model, async_client=sdk), options
