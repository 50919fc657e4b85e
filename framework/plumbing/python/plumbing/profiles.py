"""Keeps the user's own cloud set-up out of a run."""

import os


def ignore_aws_profiles() -> None:
    """relay passes a path its HOME, where a profile could change AWS's retries or start a look-up."""
    os.environ["AWS_CONFIG_FILE"] = os.devnull
    os.environ["AWS_SHARED_CREDENTIALS_FILE"] = os.devnull
    os.environ["AWS_EC2_METADATA_DISABLED"] = "true"
