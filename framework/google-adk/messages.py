from anthropic import AsyncAnthropic
from google.adk.models.anthropic_llm import AnthropicGenerateContentConfig, AnthropicLlm
from google.genai.types import ThinkingConfig

from plumbing import Job, Settings


def connect(job: Job) -> AnthropicLlm:
    client = AsyncAnthropic(
        # Anthropic's client adds /v1 itself.
        base_url=job.base_url.removesuffix("/v1"),
        api_key=job.api_key,
        **job.unless_retries(max_retries=0),  # Held equal
    )
    return AnthropicLlm(model=job.model, client=client)


# Held equal: AnthropicLlm takes no further fields.
def configure(settings: Settings) -> AnthropicGenerateContentConfig:
    disabled = settings.extra.get("thinking") == {"type": "disabled"}
    return AnthropicGenerateContentConfig(
        max_output_tokens=settings.max_tokens,
        temperature=settings.temperature,
        top_k=settings.extra.get("top_k"),
        thinking_config=ThinkingConfig(thinking_budget=0) if disabled else None,
        effort=settings.extra.get("output_config", {}).get("effort"),
    )
