from google.adk.models import Gemini
from google.genai import Client
from google.genai.types import GenerateContentConfig, HttpOptions

from plumbing import Job, Settings


def connect(job: Job) -> Gemini:
    options = HttpOptions(
        base_url=job.base_url.removesuffix("/v1"),  # it adds a version itself
        extra_body=job.settings.extra,  # Held equal
    )
    client = Client(api_key=job.api_key, http_options=options)
    return Gemini(model=job.model, client=client)


# Held equal
def configure(settings: Settings) -> GenerateContentConfig:
    return GenerateContentConfig(
        max_output_tokens=settings.max_tokens or None,
        temperature=settings.temperature,
        seed=settings.seed,
    )
