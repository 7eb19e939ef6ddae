"""A solve's progress on the terminal."""

import contextlib
import signal
import sys
from collections.abc import Callable, Iterator
from typing import Any

import dudo


def _bounds(progress: dudo.Progress) -> str:
    return (
        f"{progress.seconds:.0f} s: value from {progress.lower:.6f} to {progress.upper:.6f}, "
        f"exploitability {progress.exploitability:.2e} (Ctrl-C stops and keeps this)"
    )


def exploitability_alone(progress: dudo.Progress) -> str:
    return (
        f"{progress.seconds:.0f} s: exploitability {progress.exploitability:.2e} "
        "(Ctrl-C stops and keeps this)"
    )


class Watcher:
    """Shows the bounds closing, and turns the first Ctrl-C into an orderly stop."""

    def __init__(self, describe: Callable[[dudo.Progress], str] = _bounds) -> None:
        self._describe = describe
        self.history: list[dudo.Progress] = []
        self._interrupted = False
        self._status: Any = None

    def __call__(self, progress: dudo.Progress) -> None:
        if not self.history or progress.exploitability != self.history[-1].exploitability:
            self.history.append(progress)
        if self._status is not None:
            self._status.update(self._describe(progress))
        if self._interrupted:
            raise StopIteration

    @contextlib.contextmanager
    def watching(self) -> Iterator[None]:
        with contextlib.ExitStack() as stack:
            if sys.stderr.isatty():
                from rich.console import Console

                self._status = stack.enter_context(Console(stderr=True).status("Solving"))
            stack.callback(signal.signal, signal.SIGINT, signal.signal(signal.SIGINT, self._stop))
            yield

    def _stop(self, *_: object) -> None:
        if self._interrupted:
            raise KeyboardInterrupt
        self._interrupted = True
