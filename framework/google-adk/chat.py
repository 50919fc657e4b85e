from google.adk.integrations.openai import OpenAIGenerateContentConfig, OpenAILlm
from openai import AsyncOpenAI

from plumbing import Job, Settings


def connect(job: Job) -> OpenAILlm:
    client = AsyncOpenAI(
        base_url=job.base_url,
        api_key=job.api_key,
        **job.unless_retries(max_retries=0),  # Held equal
    )
    return OpenAILlm(model=job.model, client=client)


# Held equal: OpenAILlm takes no further fields, no seed, and no effort of "none".
def configure(settings: Settings) -> OpenAIGenerateContentConfig:
    effort = settings.extra.get("reasoning_effort")
    return OpenAIGenerateContentConfig(
        max_output_tokens=settings.max_tokens or None,
        temperature=settings.temperature,
        effort=None if effort == "none" else effort,
    )
