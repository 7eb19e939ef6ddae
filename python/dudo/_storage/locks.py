"""One program at a time on a file or a folder."""

import os
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from dudo._base.errors import FileError
from dudo._storage.paths import PathLike, as_path, blamed_on, companion, real_path


class InUseError(FileError):
    """Somebody else holds the lock."""


@contextmanager
def locked(path: PathLike, holder: str = "program") -> Iterator[None]:
    """Keep `path`, which need not exist, for this block. A second `holder` of it is refused.

    The system frees the lock when its process ends, however that happens.
    """
    named = as_path(path)
    target = real_path(named)
    if target.is_dir():
        lock_file = target / ".dudo.lock"
    else:
        lock_file = companion(target, f"{zlib.crc32(os.fsencode(target.name)):08x}.lock")
    with holding(lock_file, named, holder):
        yield


@contextmanager
def holding(lock_file: Path, named: Path, holder: str = "program") -> Iterator[None]:
    """Hold a lock's own file, and then remove it. Errors speak of `named`."""
    import filelock  # It is slow to import, and only writers need it.

    lock = filelock.FileLock(lock_file, timeout=0, thread_local=False)
    with blamed_on(named, lock_file, lock_file.parent):
        lock_file.parent.stat()  # The library would make a missing folder.
        try:
            lock.acquire()
        except filelock.Timeout:
            raise InUseError(f"{named} is in use by another {holder}") from None
    try:
        yield
    finally:
        # Removed while it is held, so that nobody can lock a file that is about to go.
        with suppress(OSError):
            lock_file.unlink()
        lock.release()
