"""How much more memory this process may take."""

import contextlib
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

from dudo import _core

_OWN_GROUPS = Path("/proc/self/cgroup")
_GROUPS = Path("/sys/fs/cgroup")


def usable_memory() -> int:
    """In bytes: the least that the machine, the process's limits and its container's allow."""
    import psutil

    process = psutil.Process()
    used = process.memory_info()
    allowed = [_core.physical_memory(), *(limit - used.rss for limit in _container_limits())]
    for limit, part in (("RLIMIT_AS", "vms"), ("RLIMIT_DATA", "data")):
        if hasattr(psutil, limit):  # Not on Windows or macOS.
            soft, _ = getattr(process, "rlimit")(getattr(psutil, limit))  # noqa: B009
            if soft >= 0:
                allowed.append(soft - getattr(used, part))
    return max(min(allowed), 0)


def _container_limits() -> Iterator[int]:
    """Those of Linux's control groups, of either version, from this process's own on upward."""
    lines = []
    with contextlib.suppress(OSError):
        lines = _OWN_GROUPS.read_text(encoding="utf-8").splitlines()
    for _, controllers, own in (line.split(":", 2) for line in lines):
        if controllers and "memory" not in controllers.split(","):
            continue
        root, name = (_GROUPS / "memory", "limit_in_bytes") if controllers else (_GROUPS, "max")
        group = PurePosixPath(own.lstrip("/"))
        for folder in (group, *group.parents):
            with contextlib.suppress(OSError, ValueError):  # "max" is no limit.
                yield int((root / folder / f"memory.{name}").read_text(encoding="utf-8"))
