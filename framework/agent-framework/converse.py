from typing import Any

import boto3
from agent_framework.amazon import BedrockChatClient
from botocore.config import Config

from plumbing import Job


def connect(job: Job) -> tuple[BedrockChatClient, dict[str, Any]]:
    # Held equal: it takes further fields by their names, and always sends maxTokens.
    options = {**job.settings.extra, "temperature": job.settings.temperature}
    if job.settings.max_tokens:
        options["max_tokens"] = job.settings.max_tokens

    once = Config(retries={"total_max_attempts": 1})  # Held equal
    sdk = boto3.client(
        "bedrock-runtime",
        region_name="us-east-1",
        endpoint_url=job.base_url,
        aws_access_key_id=job.api_key,
        aws_secret_access_key=job.api_key,
        **job.unless_retries(config=once),  # Held equal
    )
    return BedrockChatClient(model=job.model, client=sdk), options
