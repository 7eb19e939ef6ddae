"""Writes on the side of a solve, none of which may cost it its result."""

import contextlib
from collections.abc import Callable, Iterator
from pathlib import Path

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


@contextlib.contextmanager
def keeping_on_ctrl_c(best: Callable[[], object]) -> Iterator[None]:
    """Give a KeyboardInterrupt in the block the best result so far, as its `solution`."""
    try:
        yield
    except KeyboardInterrupt as interrupt:
        vars(interrupt)["solution"] = best()
        raise
