from anthropic import AsyncAnthropic
from pydantic_ai import ModelSettings
from pydantic_ai.models.anthropic import AnthropicModel
from pydantic_ai.providers.anthropic import AnthropicProvider

from plumbing import Job


def connect(job: Job) -> AnthropicModel:
    # Held equal
    held = job.settings
    settings = ModelSettings(max_tokens=held.max_tokens, extra_body=held.extra)
    if held.temperature is not None:
        settings["temperature"] = held.temperature

    sdk = AsyncAnthropic(
        base_url=job.base_url.removesuffix("/v1"),  # it adds /v1 itself
        api_key=job.api_key,
        **job.unless_retries(max_retries=0),  # Held equal
    )
    provider = AnthropicProvider(anthropic_client=sdk)
    return AnthropicModel(job.model, provider=provider, settings=settings)
