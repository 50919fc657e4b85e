"""The child end of docs/formats.md, for a path in Python. Its path.py is one call:

    serve(__file__, Facts(name="mine", framework="package", ...))

Its agent.py has build(job, client), which returns ask(prompt). The client is the
path's module for the job's API, such as responses.py, or None if there is none.
"""

from .hello import Adapter, Facts
from .job import Ask, Call, Decision, Job, Result, Settings, SubAgent, Tool, ToolError
from .server import serve

__all__ = [
    "Adapter",
    "Ask",
    "Call",
    "Decision",
    "Facts",
    "Job",
    "Result",
    "Settings",
    "SubAgent",
    "Tool",
    "ToolError",
    "serve",
]
