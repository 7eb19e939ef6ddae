"""Timing, and the rows that every benchmark prints."""

import subprocess
import sys
import time
from collections.abc import Callable


def best_seconds(work: Callable[[], object], repeats: int = 3) -> float:
    """The shortest of a few runs, which is the one that the machine disturbed least."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


def measure_in_child(code: str, python: str = sys.executable) -> tuple[str, float, float]:
    """The output, seconds and peak resident megabytes of a fresh interpreter (Linux only)."""
    probe = "print(next(x for x in open('/proc/self/status') if 'VmHWM' in x).split()[1])"
    start = time.perf_counter()
    output = subprocess.check_output([python, "-c", f"{code}\n{probe}"], text=True)
    printed, _, kilobytes = output.strip().rpartition("\n")
    return printed, time.perf_counter() - start, int(kilobytes) * 1024 / 1e6


def peak_megabytes(code: str) -> float:
    return measure_in_child(code)[2]


def report(work: str, measured: str, target: str = "", met: bool | None = None) -> None:
    """Print one row of a Markdown table."""
    verdict = "" if met is None else "met" if met else "MISSED"
    print(f"| {work} | {measured} | {target} | {verdict} |", flush=True)
