from google.genai import Client
from google.genai.types import HttpOptions
from strands.models.gemini import GeminiModel

from plumbing import Job


def connect(job: Job) -> GeminiModel:
    # Held equal
    params = {
        "max_output_tokens": job.settings.max_tokens or None,
        "temperature": job.settings.temperature,
        "seed": job.settings.seed,
    }

    options = HttpOptions(
        base_url=job.base_url.removesuffix("/v1"),  # it adds a version itself
        extra_body=job.settings.extra,  # Held equal
    )
    client = Client(api_key=job.api_key, http_options=options)
    return GeminiModel(client=client, model_id=job.model, params=params)
