from functools import partial

import boto3
from botocore.config import Config
from langchain_aws import ChatBedrockConverse

from plumbing import Job

# The provider's own reason, since the normalized one calls several of them "error".
STOP_KEY = "finish_reason"


def connect(job: Job) -> ChatBedrockConverse:
    # Held equal: it takes further fields only by their names.
    fields = job.settings.extra.get("additionalModelRequestFields")
    once = Config(retries={"total_max_attempts": 1})

    sdk = partial(
        boto3.client,
        region_name="us-east-1",
        endpoint_url=job.base_url,
        aws_access_key_id=job.api_key,
        aws_secret_access_key=job.api_key,
        **job.unless_retries(config=once),  # Held equal
    )
    return ChatBedrockConverse(
        model=job.model,
        client=sdk("bedrock-runtime"),
        bedrock_client=sdk("bedrock"),  # or it would make one, and look for credentials
        max_tokens=job.settings.max_tokens or None,  # Held equal
        temperature=job.settings.temperature,  # Held equal
        additional_model_request_fields=fields,  # Held equal
    )
