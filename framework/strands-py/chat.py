from strands.models.openai import OpenAIModel

from plumbing import Job


def connect(job: Job) -> OpenAIModel:
    # Held equal
    settings = job.settings
    params = {
        settings.max_tokens_field: settings.max_tokens or None,
        "temperature": settings.temperature,
        "seed": settings.seed,
        "extra_body": settings.extra,
    }
    params = {name: value for name, value in params.items() if value is not None}

    client_args = {
        "base_url": job.base_url,
        "api_key": job.api_key,
        **job.unless_retries(max_retries=0),  # Held equal
    }
    return OpenAIModel(client_args=client_args, model_id=job.model, params=params)
