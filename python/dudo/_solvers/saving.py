"""Writes on the side of a solve, none of which may cost it its result."""

import contextlib
import warnings
from collections.abc import Callable, Iterator
from pathlib import Path

from dudo._base.errors import FileError, SaveWarning
from dudo._storage.locks import locked
from dudo._storage.paths import PathLike, as_path


@contextlib.contextmanager
def own_checkpoint(path: PathLike | None) -> Iterator[Path | None]:
    """The checkpoint's path, which no other solve may use during the block."""
    if path is None:
        yield None
        return
    with locked(path, "solve"):
        yield as_path(path)


class SideFile:
    """A checkpoint or the cache. A failure to write it is a warning, given once in a row."""

    def __init__(self, name: str, write: Callable[[], object]) -> None:
        self._name, self._write = name, write
        self._failing = False

    def write(self) -> None:
        try:
            self._write()
            self._failing = False
        except (OSError, FileError, MemoryError) as error:
            if not self._failing:
                reason = "out of memory" if isinstance(error, MemoryError) else error
                warnings.warn(f"could not write {self._name}: {reason}", SaveWarning, stacklevel=1)
            self._failing = True


@contextlib.contextmanager
def keeping_on_ctrl_c(best: Callable[[], object]) -> Iterator[None]:
    """Give a KeyboardInterrupt in the block the best result so far, as its `solution`."""
    try:
        yield
    except KeyboardInterrupt as interrupt:
        vars(interrupt)["solution"] = best()
        raise
