"""The one place that decides whether a result may replace a file.

A file of another kind or game is refused. A better one stays, and the result goes beside it.
"""

import contextlib
import itertools
import os
import tempfile
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import Self, TypeAlias

from dudo._base import checks
from dudo._base.errors import FileError, SaveWarning
from dudo._storage.atomic import atomic_write
from dudo._storage.kinds import file_kind
from dudo._storage.locks import InUseError, is_held_here, locked, locked_after_waiting
from dudo._storage.paths import PathLike, as_path, real_path

# Bytes, or a function that writes a given file.
Contents: TypeAlias = bytes | Callable[[Path], object]
# Says of an existing file why it must stay, as in "it holds a better solution", or returns None.
Objection: TypeAlias = Callable[[Path], str | None]

_OVERRIDE = "--force, or force=True,"
_WAIT_SECONDS = 0.5  # For another program's write to end.


class Output:
    """The file for a result. Enter it before the work, and `write` it after.

    Entering locks the file, and raises `FileError` if it could not be written or must not be.

    Args:
        path: Where the result should go.
        kind: What it will hold, in the words of `file_kind`. A file of another kind is refused.
        force: Replace the file whatever it holds, unless another program has locked it.
        refusal: Given an existing file of this kind, it returns why that must be refused, or None.
    """

    def __init__(
        self, path: PathLike, kind: str, *, force: bool = False, refusal: Objection | None = None
    ) -> None:
        self.path, self._kind, self._refusal = as_path(path), kind, refusal
        self._force = checks.instance("force", force, bool)
        self._stack = contextlib.ExitStack()

    def __enter__(self) -> Self:
        with contextlib.ExitStack() as stack:
            try:
                if self.path.is_dir():
                    raise FileError(f"cannot write {self.path}: it is a folder")
                if not _is_stream(self.path):
                    tempfile.TemporaryFile(dir=real_path(self.path).parent).close()
                    with contextlib.suppress(OSError):  # A file system may have no locks.
                        stack.enter_context(locked(self.path))
                self._check()
            except OSError as error:
                raise _UnwritableError(f"cannot write {self.path}: {error.strerror}") from None
            self._stack = stack.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        self._stack.close()

    def write(self, contents: Contents, better: Objection | None = None) -> Path | None:
        """Save the result of long work, somewhere if at all possible.

        If the file must stay, the result goes beside it, and if it cannot be written, to a
        temporary folder. A `SaveWarning` then says where.

        Args:
            contents: The bytes, or a function that writes the path that it is given.
            better: Given the existing file, it returns why that is worth more, or None.

        Returns:
            Where the result is, or None if it could be written nowhere.
        """
        saved_to = None
        try:
            return self._place(contents, better)
        except _RefusedError as refusal:
            problem, places = str(refusal), [lambda: _beside(self.path), self._temporary]
        except (OSError, MemoryError) as error:
            reason = getattr(error, "strerror", "out of memory")
            problem, places = f"cannot write {self.path}: {reason}", [self._temporary]
        for place in places:
            with contextlib.suppress(OSError, MemoryError):
                saved_to = _write(place(), contents)
                problem += f"; the result is in {saved_to} instead"
                break
        warnings.warn(SaveWarning(problem, self.path, saved_to), stacklevel=2)
        return saved_to

    def save(
        self, contents: Contents, better: Objection | None = None, *, keep_if_refused: bool = False
    ) -> Path:
        """Lock, check and write in one step, for a result that is at hand. A failure is raised.

        Args:
            contents: As for `write`.
            better: As for `write`.
            keep_if_refused: Write the result beside a file that is refused, before raising.

        Returns:
            Where the result is.
        """
        try:
            with contextlib.ExitStack() as stack:
                if not (self.path.is_dir() or _is_stream(self.path) or is_held_here(self.path)):
                    with contextlib.suppress(OSError):  # The write reports what matters of it.
                        stack.enter_context(locked_after_waiting(self.path, _WAIT_SECONDS))
                return self._place(contents, better)
        except (_RefusedError, InUseError) as refusal:
            if not keep_if_refused:
                raise
            saved_to = _write(_beside(self.path), contents)
            raise FileError(f"{refusal}. The result is in {saved_to} instead") from None

    def _place(self, contents: Contents, better: Objection | None) -> Path:
        self._check()
        if not (better and self._is_guarded() and (reason := better(self.path))):
            return _write(self.path, contents)
        saved_to = _write(_beside(self.path), contents)
        message = (
            f"{self.path} is kept, as {reason}; the result is in {saved_to} instead "
            f"({_OVERRIDE} replaces such a file)"
        )
        warnings.warn(SaveWarning(message, self.path, saved_to, failed=False), stacklevel=3)
        return saved_to

    def _is_guarded(self) -> bool:
        return not self._force and self.path.is_file() and self.path.stat().st_size > 0

    def _check(self) -> None:
        if not self._is_guarded():
            return
        try:
            if (found := file_kind(self.path)) != self._kind:
                reason: str | None = f"it holds {found}, not {self._kind}"
            else:
                reason = self._refusal(self.path) if self._refusal else None
        except FileError as error:
            reason = str(error)
        if reason:
            raise _RefusedError(
                f"will not write over {self.path}: {reason}. "
                f"Name another file, or give {_OVERRIDE} to replace it"
            )

    def _temporary(self) -> Path:
        return Path(tempfile.mkdtemp(prefix="dudo-"), self.path.name)


class _RefusedError(FileError):
    """The file holds something else."""


class _UnwritableError(FileError, OSError):
    """Callers catch it as either."""


class SideFile:
    """A checkpoint or the cache, whose failure must not cost the work. It warns once in a row."""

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


def _is_stream(path: Path) -> bool:
    """A pipe or a device, which holds nothing to lose."""
    return path.exists() and not path.is_file()


def _beside(path: Path) -> Path:
    """The first free name of `good-2.dudo`, `good-3.dudo` and so on."""
    names = (path.with_name(f"{path.stem}-{n}{path.suffix}") for n in itertools.count(2))
    return next(name for name in names if not os.path.lexists(name))


def _write(path: Path, contents: Contents) -> Path:
    if callable(contents):
        contents(path)
    else:
        with atomic_write(path) as file:
            file.write(contents)
    return path
