"""Long work's progress on the terminal, and the signals that stop it."""

import contextlib
import signal
import sys
from collections.abc import Callable, Iterator
from typing import Any


class Watcher:
    """A `progress` function. It turns Ctrl-C, SIGTERM and SIGHUP into an orderly stop."""

    def __init__(self, describe: Callable[[Any], str]) -> None:
        self._describe = describe
        self._signals: set[int] = set()
        self._status: Any = None

    @property
    def terminated(self) -> bool:
        """Whether the whole program was asked to end, and not only this work."""
        return bool(self._signals - {signal.SIGINT})

    def __call__(self, progress: object) -> None:
        if self._status is not None:
            self._status.update(self._describe(progress))
        if self._signals:
            raise StopIteration

    @contextlib.contextmanager
    def watching(self, doing: str = "Solving") -> Iterator[None]:
        with contextlib.ExitStack() as stack:
            if sys.stderr.isatty():
                from rich.console import Console

                self._status = stack.enter_context(Console(stderr=True).status(doing))
            for number in signal.Signals:
                ends = number.name in ("SIGTERM", "SIGHUP")
                # nohup asks that SIGHUP be ignored.
                if number == signal.SIGINT or (ends and signal.getsignal(number) != signal.SIG_IGN):
                    stack.callback(signal.signal, number, signal.signal(number, self._stop))
            yield

    def _stop(self, number: int, _: object) -> None:
        """A second Ctrl-C stops at once. The other signals often come twice unasked."""
        if number == signal.SIGINT and number in self._signals:
            raise KeyboardInterrupt
        self._signals.add(number)
