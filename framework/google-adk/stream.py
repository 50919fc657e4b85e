# The docs import it from here, though the module does not mark it as exported.
from google.adk.agents.run_config import (
    RunConfig,
    StreamingMode,  # pyright: ignore[reportPrivateImportUsage]
)


def ask_for_stream(config: RunConfig) -> None:
    config.streaming_mode = StreamingMode.SSE
