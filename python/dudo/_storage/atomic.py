"""Writes that leave either the old file or the whole new one."""

import errno
import functools
import glob
import io
import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import BinaryIO, TextIO

from dudo._storage.locks import InUseError, holding
from dudo._storage.paths import PathLike as PathLike
from dudo._storage.paths import as_path as as_path
from dudo._storage.paths import blamed_on, companion, real_path

_TAG_BYTES = 6


@contextmanager
def atomic_write(path: PathLike, *, private: bool = False) -> Iterator[BinaryIO]:
    """A binary file that takes the place of `path` if the block ends without an error.

    It keeps the old file's permissions. If it is `private`, only its owner can ever read it.
    """
    named = as_path(path)
    if named.is_dir():
        raise IsADirectoryError(errno.EISDIR, os.strerror(errno.EISDIR), str(named))
    if named.exists() and not named.is_file():
        # A pipe or a device must be written to, not replaced.
        with blamed_on(named), io.BytesIO() as buffer:
            yield buffer
            named.write_bytes(buffer.getvalue())
        return
    target = real_path(named)
    _remove_abandoned_drafts(target)
    draft = companion(target, f"{os.urandom(_TAG_BYTES).hex()}.tmp")
    with blamed_on(named, draft, target), ExitStack() as stack:
        with suppress(OSError):  # A file system without locks can still be written to.
            stack.enter_context(holding(draft.with_suffix(".lock"), named))
        opener = functools.partial(os.open, mode=0o600 if private else 0o666)
        with open(draft, "x+b", opener=opener) as file:
            stack.callback(draft.unlink, missing_ok=True)
            if target.exists():
                draft.chmod(target.stat().st_mode & (0o700 if private else 0o7777))
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)


def _remove_abandoned_drafts(target: Path) -> None:
    """A draft is locked while it is written, so one that is free is that of a killed write."""
    pattern = glob.escape(companion(target, "").name) + "[0-9a-f]" * (2 * _TAG_BYTES) + ".*"
    for name in glob.glob(pattern, root_dir=target.parent):
        left = target.with_name(name)
        if left.suffix in (".tmp", ".lock"):
            with suppress(OSError, InUseError), holding(left.with_suffix(".lock"), target):
                left.with_suffix(".tmp").unlink()


@contextmanager
def atomic_write_text(path: PathLike, *, private: bool = False) -> Iterator[TextIO]:
    """`atomic_write` for UTF-8 text, with line ends written as they are given."""
    with atomic_write(path, private=private) as file:
        text = io.TextIOWrapper(file, encoding="utf-8", newline="")
        try:
            yield text
        finally:
            text.detach()
