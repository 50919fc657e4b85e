from functools import cache

from boto3 import Session
from botocore.config import Config
from strands.models import BedrockModel

from plumbing import Job

session = cache(Session)  # a new one reads all of its service files again


def connect(job: Job) -> BedrockModel:
    once = Config(retries={"total_max_attempts": 1})  # Held equal
    return BedrockModel(
        boto_session=session(job.api_key, job.api_key, region_name="us-east-1"),
        endpoint_url=job.base_url,
        model_id=job.model,
        max_tokens=job.settings.max_tokens or None,  # Held equal
        temperature=job.settings.temperature,  # Held equal
        additional_args=job.settings.extra,  # Held equal
        **job.unless_retries(boto_client_config=once),  # Held equal
    )
