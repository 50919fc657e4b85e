from typing import Any

from agent_framework import AgentResponse
from agent_framework.gemini import GeminiChatClient
from google.genai import Client
from google.genai.types import HttpOptions

from plumbing import Job


def connect(job: Job) -> tuple[GeminiChatClient, dict[str, Any]]:
    # Held equal
    options = {
        "max_tokens": job.settings.max_tokens or None,
        "temperature": job.settings.temperature,
        "seed": job.settings.seed,
    }

    http = HttpOptions(
        base_url=job.base_url.removesuffix("/v1"),  # it adds a version itself
        extra_body=job.settings.extra,  # Held equal
    )
    sdk = Client(api_key=job.api_key, http_options=http)
    return GeminiChatClient(model=job.model, client=sdk), options


def failure_of(response: AgentResponse) -> str | None:
    """Returns the reason of a last reply that failed, which only its raw form holds."""
    raw: Any = response.raw_representation
    last = raw[-1] if raw and isinstance(raw, list) else raw
    candidates = getattr(getattr(last, "raw_representation", None), "candidates", None)
    reason = candidates[0].finish_reason if candidates else None
    return reason if reason == "MALFORMED_FUNCTION_CALL" else None
