from langchain.messages import AIMessage
from langchain_google_genai import ChatGoogleGenerativeAI
from pydantic import SecretStr

from plumbing import Job

STOP_KEY = "normalized_finish_reason"


def connect(job: Job) -> ChatGoogleGenerativeAI:
    # Held equal: it takes further fields only by their names.
    further = job.settings.extra.get("generationConfig", {})

    return ChatGoogleGenerativeAI(
        model=job.model,
        base_url=job.base_url.removesuffix("/v1"),  # it adds a version itself
        api_key=SecretStr(job.api_key),
        max_tokens=job.settings.max_tokens or None,  # Held equal
        temperature=job.settings.temperature,  # Held equal
        seed=job.settings.seed,  # Held equal
        top_p=further.get("topP"),  # Held equal
        top_k=further.get("topK"),  # Held equal
        thinking_config=further.get("thinkingConfig"),  # Held equal
        # Here the number counts attempts.
        **job.unless_retries(max_retries=1),  # Held equal
    )


def block_reason(reply: AIMessage) -> str | None:
    """Returns why the prompt was blocked. Such a reply has no finish reason."""
    return reply.response_metadata.get("prompt_feedback", {}).get("block_reason")
