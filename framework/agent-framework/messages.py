from typing import Any

from agent_framework.anthropic import AnthropicClient
from anthropic import AsyncAnthropic

from plumbing import Job


def connect(job: Job) -> tuple[AnthropicClient, dict[str, Any]]:
    # Held equal: the option temperature would be dropped with a warning.
    body = dict(job.settings.extra)
    if job.settings.temperature is not None:
        body["temperature"] = job.settings.temperature
    options = {"max_tokens": job.settings.max_tokens, "extra_body": body}

    sdk = AsyncAnthropic(
        base_url=job.base_url.removesuffix("/v1"),  # it adds /v1 itself
        api_key=job.api_key,
        **job.unless_retries(max_retries=0),  # Held equal
    )
    return AnthropicClient(model=job.model, anthropic_client=sdk), options
