"""A path's greeting."""

import json
import platform
from collections.abc import Mapping
from dataclasses import dataclass, field
from importlib import metadata
from pathlib import Path
from typing import Any


class Adapter:
    """A model client, and the packages besides the framework that it comes from."""

    def __init__(self, name: str, *packages: str) -> None:
        self._name, self._packages = name, packages

    def __str__(self) -> str:
        versions = ", ".join(f"{name} {_version(name)}" for name in self._packages)
        return f"{self._name} ({versions})" if versions else self._name


@dataclass(frozen=True)
class Facts:
    name: str
    framework: str = ""  # its package
    constructor: str = ""  # its agent
    adapters: Mapping[str, Adapter] = field(default_factory=dict)  # by API
    default_api: str = "chat"  # what it speaks unless told
    always_streams: bool = False
    note: str = ""
    memory: str = ""  # its memory or session, if the path honours a job's remember
    no_memory: str = ""  # or else why it takes no second prompt
    streaming: str = ""  # its interface for streamed text, if the path shows that text
    # Its interface for each spec.Feature that the path has, and why it has no other.
    features: Mapping[str, str] = field(default_factory=dict)
    lacks: Mapping[str, str] = field(default_factory=dict)


def hello(folder: Path, facts: Facts) -> dict[str, Any]:
    adapters = {api: str(adapter) for api, adapter in facts.adapters.items()}
    return {
        "type": "hello",
        "protocol": 1,
        "name": facts.name,
        "framework": facts.framework,
        "version": _version(facts.framework) if facts.framework else "",
        "constructor": facts.constructor,
        "adapter": adapters.pop("chat", ""),
        "adapters": adapters,
        "default_api": facts.default_api,
        "runtime": f"python {platform.python_version()}",
        "language": "python",
        "always_streams": facts.always_streams,
        "memory": facts.memory,
        "no_memory": facts.no_memory,
        "streaming": facts.streaming,
        "features": facts.features,
        "lacks": facts.lacks,
        "note": facts.note,
        "sources": [
            {"name": file.name, "text": file.read_text(encoding="utf-8")}
            for file in sorted(folder.glob("*.py"))
        ],
    }


def _version(package: str) -> str:
    installed = metadata.distribution(package)
    # A checkout may differ from the release whose number it carries.
    local = "dir_info" in json.loads(installed.read_text("direct_url.json") or "{}")
    return installed.version + (" (local checkout)" if local else "")
