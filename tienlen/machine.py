"""What this process may use of the machine."""

from __future__ import annotations

import os
import sys


def usable_cores() -> int:
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1
