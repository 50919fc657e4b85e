from langchain_openai import ChatOpenAI
from pydantic import SecretStr

from plumbing import Job

# The provider's own reason does not tell a refusal from an answer.
STOP_KEY = "normalized_finish_reason"


def connect(job: Job) -> ChatOpenAI:
    return ChatOpenAI(
        model=job.model,
        base_url=job.base_url,
        api_key=SecretStr(job.api_key),
        use_responses_api=True,
        max_completion_tokens=job.settings.max_tokens or None,  # Held equal
        temperature=job.settings.temperature,  # Held equal
        extra_body=job.settings.extra,  # Held equal
        **job.unless_retries(max_retries=0),  # Held equal
    )
