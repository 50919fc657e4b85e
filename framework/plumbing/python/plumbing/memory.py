"""The process's peak resident memory."""

import re
import sys
from pathlib import Path


def peak_rss() -> int:
    """Returns bytes, or 0 if unknown."""
    if sys.platform == "linux":
        # Here getrusage starts from the peak of the parent process.
        found = re.search(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())
        return int(found[1]) * 1024 if found else 0
    if sys.platform == "darwin":
        import resource  # Windows has none

        return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return 0
