from langchain_anthropic import ChatAnthropic
from pydantic import SecretStr

from plumbing import Job

# The normalized reason has no word for a pause.
STOP_KEY = "stop_reason"


def connect(job: Job) -> ChatAnthropic:
    return ChatAnthropic(
        model_name=job.model,
        base_url=job.base_url.removesuffix("/v1"),  # it adds /v1 itself
        api_key=SecretStr(job.api_key),
        max_tokens_to_sample=job.settings.max_tokens,  # Held equal
        temperature=job.settings.temperature,  # Held equal
        model_kwargs={"extra_body": job.settings.extra},  # Held equal
        **job.unless_retries(max_retries=0),  # Held equal
    )
