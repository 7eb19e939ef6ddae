"""Paths as users give them."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TypeAlias

from dudo._base.errors import InputError

PathLike: TypeAlias = str | os.PathLike[str]

_LETTERS_KEPT = 40  # At four bytes each, they leave room in a name for a suffix.


def as_path(path: PathLike) -> Path:
    """With `~` expanded. As in a shell, the `~name` of no user is an ordinary name."""
    if not isinstance(path, str | os.PathLike):
        raise TypeError(f"a path must be a string or a Path, not {path!r}")
    if not (text := os.fsdecode(path)) or "\0" in text:
        raise InputError(f"a path must name a file, not {text!r}")
    return Path(os.path.expanduser(path))


def real_path(path: PathLike) -> Path:
    """Absolute, with links followed. It need not exist, but a loop of links is an `OSError`."""
    named = as_path(path)
    with suppress(FileNotFoundError):
        named.stat()
    return Path(os.path.realpath(named))


def companion(path: Path, suffix: str) -> Path:
    """A hidden file beside `path`."""
    return path.with_name(f".{path.name[:_LETTERS_KEPT]}.{suffix}")


@contextmanager
def blamed_on(named: Path, *helpers: Path) -> Iterator[None]:
    """An `OSError` about one of `helpers`, or about no file (a full disk's), names `named`."""
    try:
        yield
    except OSError as error:
        if error.errno is None or (error.filename and Path(str(error.filename)) not in helpers):
            raise
        raise OSError(error.errno, error.strerror, str(named)) from None
