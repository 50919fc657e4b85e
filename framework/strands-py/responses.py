from strands.models.openai_responses import OpenAIResponsesModel

from plumbing import Job


def connect(job: Job) -> OpenAIResponsesModel:
    # Held equal
    params = {
        "max_output_tokens": job.settings.max_tokens or None,
        "temperature": job.settings.temperature,
        "extra_body": job.settings.extra,
    }
    params = {name: value for name, value in params.items() if value is not None}

    client_args = {
        "base_url": job.base_url,
        "api_key": job.api_key,
        **job.unless_retries(max_retries=0),  # Held equal
    }
    return OpenAIResponsesModel(client_args, model_id=job.model, params=params)
