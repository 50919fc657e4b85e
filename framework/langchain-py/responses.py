from typing import Any

from langchain_openai import ChatOpenAI
from pydantic import SecretStr

from plumbing import Job


def connect(job: Job) -> ChatOpenAI:
    return ChatOpenAI(
        model=job.model,
        base_url=job.base_url,
        api_key=SecretStr(job.api_key),
        use_responses_api=True,
        max_completion_tokens=job.settings.max_tokens or None,  # Held equal
        temperature=job.settings.temperature,  # Held equal
        extra_body=job.settings.extra,  # Held equal
        max_retries=0,  # Held equal
    )


def stop_reason(metadata: dict[str, Any]) -> object:
    return metadata.get("incomplete_details", {}).get("reason", metadata.get("status"))
