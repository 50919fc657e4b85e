from google.adk.integrations.openai import OpenAIResponsesLlm
from google.genai.types import GenerateContentConfig
from openai import AsyncOpenAI

from plumbing import Job, Settings


def connect(job: Job) -> OpenAIResponsesLlm:
    client = AsyncOpenAI(
        base_url=job.base_url,
        api_key=job.api_key,
        **job.unless_retries(max_retries=0),  # Held equal
    )
    return OpenAIResponsesLlm(
        model=job.model,
        client=client,
        extra_request_args={"extra_body": job.settings.extra},  # Held equal
    )


# Held equal
def configure(settings: Settings) -> GenerateContentConfig:
    return GenerateContentConfig(
        max_output_tokens=settings.max_tokens or None, temperature=settings.temperature
    )
