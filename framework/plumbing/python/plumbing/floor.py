"""Python's floor: round trips with the bare HTTP client, and no agent."""

from http.client import HTTPConnection
from urllib.parse import urlsplit

from .job import Result


class Floor:
    """Keeps its connection between runs, as the floors of the other languages do."""

    def __init__(self) -> None:
        self._connections: dict[str, HTTPConnection] = {}

    def post(self, url: str, bodies: list[str]) -> Result:
        parts = urlsplit(url)
        # It is put back only after whole replies.
        connection = self._connections.pop(parts.netloc, None) or HTTPConnection(
            parts.netloc
        )
        for body in bodies:
            headers = {"Content-Type": "application/json"}
            connection.request("POST", parts.path, body.encode(), headers)
            connection.getresponse().read()
        self._connections = {parts.netloc: connection}
        return Result()
