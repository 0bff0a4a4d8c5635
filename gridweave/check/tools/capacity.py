"""How much this machine, or the container in it, can run at once."""

import contextlib
import math
import os
from functools import cache
from pathlib import Path

_BYTES_FOR_A_PAGE = 750 * 1024**2
"""With its share of the compilers."""
# Two, so that a check that hangs holds nobody up. With more than eight, they would wait for Python and Node.
_FEWEST_PAGES, _MOST_PAGES = 2, 8
_CGROUP = Path("/sys/fs/cgroup")


@cache
def pages() -> int:
    """How many the browser may run at once."""
    import psutil

    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return pages_for(cores, psutil.virtual_memory().available, _CGROUP)


def pages_for(cores: int, free_bytes: int, cgroup: Path) -> int:
    """A container sees all of its host's cores and memory. Its own limits are numbers in `cgroup`, if it has any."""
    with contextlib.suppress(OSError, ValueError):
        quota, period = map(int, (cgroup / "cpu.max").read_text("ascii").split())
        cores = min(cores, math.ceil(quota / period))
    with contextlib.suppress(OSError, ValueError):
        free_bytes = min(free_bytes, int((cgroup / "memory.max").read_text("ascii")))
    return max(_FEWEST_PAGES, min(cores, free_bytes // _BYTES_FOR_A_PAGE, _MOST_PAGES))
