from agents import Model, ModelSettings, OpenAIChatCompletionsModel
from openai import AsyncOpenAI

from plumbing import Job


def connect(job: Job) -> tuple[Model, ModelSettings]:
    # Held equal: max_tokens would be sent in the field that it picks for the host.
    held, body = job.settings, dict(job.settings.extra)
    if held.max_tokens:
        body[held.max_tokens_field] = held.max_tokens
    if held.seed is not None:
        body["seed"] = held.seed
    settings = ModelSettings(
        temperature=held.temperature,
        include_usage=held.stream_usage or None,
        extra_body=body,
    )

    sdk = AsyncOpenAI(
        base_url=job.base_url,
        api_key=job.api_key,
        **job.unless_retries(max_retries=0),  # Held equal
    )
    return OpenAIChatCompletionsModel(job.model, sdk), settings
