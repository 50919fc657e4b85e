from agents import Model, ModelRetrySettings, ModelSettings
from agents.extensions.models.any_llm_model import AnyLLMModel

from plumbing import Job


def connect(job: Job) -> tuple[Model, ModelSettings]:
    # Held equal
    settings = ModelSettings(
        max_tokens=job.settings.max_tokens,
        temperature=job.settings.temperature,
        extra_body=job.settings.extra,
        **job.unless_retries(retry=ModelRetrySettings(max_retries=0)),
    )

    base_url = job.base_url.removesuffix("/v1")  # it adds /v1 itself
    return AnyLLMModel(f"anthropic/{job.model}", base_url, job.api_key), settings
