from agents import Model, ModelSettings, OpenAIResponsesModel
from openai import AsyncOpenAI

from plumbing import Job


def connect(job: Job) -> tuple[Model, ModelSettings]:
    # Held equal
    settings = ModelSettings(
        max_tokens=job.settings.max_tokens or None,
        temperature=job.settings.temperature,
        extra_body=job.settings.extra,
    )

    sdk = AsyncOpenAI(
        base_url=job.base_url,
        api_key=job.api_key,
        **job.unless_retries(max_retries=0),  # Held equal
    )
    return OpenAIResponsesModel(job.model, sdk), settings
