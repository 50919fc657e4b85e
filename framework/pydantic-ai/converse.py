import boto3
from botocore.config import Config
from pydantic_ai.models.bedrock import BedrockConverseModel, BedrockModelSettings
from pydantic_ai.providers.bedrock import BedrockProvider

from plumbing import Job


def connect(job: Job) -> BedrockConverseModel:
    # Held equal: it takes further fields only by their names.
    held, settings = job.settings, BedrockModelSettings()
    if held.max_tokens:
        settings["max_tokens"] = held.max_tokens
    if held.temperature is not None:
        settings["temperature"] = held.temperature
    if fields := held.extra.get("additionalModelRequestFields"):
        settings["bedrock_additional_model_requests_fields"] = fields

    once = Config(retries={"total_max_attempts": 1})  # Held equal
    sdk = boto3.client(
        "bedrock-runtime",
        region_name="us-east-1",
        endpoint_url=job.base_url,
        aws_access_key_id=job.api_key,
        aws_secret_access_key=job.api_key,
        **job.unless_retries(config=once),  # Held equal
    )
    provider = BedrockProvider(bedrock_client=sdk)
    return BedrockConverseModel(job.model, provider=provider, settings=settings)
