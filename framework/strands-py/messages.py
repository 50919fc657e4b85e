from strands.models.anthropic import AnthropicModel

from plumbing import Job


def connect(job: Job) -> AnthropicModel:
    # Held equal
    body = dict(job.settings.extra)
    if job.settings.temperature is not None:
        body["temperature"] = job.settings.temperature
    # Its default version of the API takes no sampling parameters.
    samples = body.keys() & {"temperature", "top_k", "top_p"}
    headers = {"anthropic-version": "2023-06-01"} if samples else {}

    return AnthropicModel(
        client_args={
            "base_url": job.base_url.removesuffix("/v1"),  # it adds /v1 itself
            "api_key": job.api_key,
            "default_headers": headers,  # Held equal
            **job.unless_retries(max_retries=0),  # Held equal
        },
        model_id=job.model,
        max_tokens=job.settings.max_tokens,  # Held equal
        params={"extra_body": body},  # Held equal
    )
