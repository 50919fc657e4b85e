from google.adk.agents.run_config import RunConfig, StreamingMode


def ask_for_stream(config: RunConfig) -> None:
    config.streaming_mode = StreamingMode.SSE
