from google.genai import Client
from google.genai.types import HttpOptions
from pydantic_ai import ModelSettings
from pydantic_ai.models.google import GoogleModel
from pydantic_ai.providers.google import GoogleProvider

from plumbing import Job


def connect(job: Job) -> GoogleModel:
    # Held equal
    held, settings = job.settings, ModelSettings()
    if held.max_tokens:
        settings["max_tokens"] = held.max_tokens
    if held.temperature is not None:
        settings["temperature"] = held.temperature
    if held.seed is not None:
        settings["seed"] = held.seed

    options = HttpOptions(
        base_url=job.base_url.removesuffix("/v1"),  # it adds a version itself
        extra_body=held.extra,  # Held equal
    )
    provider = GoogleProvider(client=Client(api_key=job.api_key, http_options=options))
    return GoogleModel(job.model, provider=provider, settings=settings)
