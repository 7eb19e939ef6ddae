"""One program at a time on a file or a folder."""

import os
import zlib
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path

from dudo._base.errors import FileError
from dudo._storage.paths import PathLike, as_path, blamed_on, companion, real_path
from dudo._storage.signals import termination_as_ctrl_c

_HELD: set[Path] = set()


class InUseError(FileError):
    """Somebody else holds the lock."""


def locked(path: PathLike, holder: str = "program") -> AbstractContextManager[None]:
    """Keep a file or a folder for a `with` block. Anyone else who asks for it gets a `FileError`.

    The system frees the lock when its process ends, however that happens. So that the block can
    tidy up, SIGTERM and SIGHUP raise `KeyboardInterrupt` in it, unless the program handles them.

    Args:
        path: What to keep. It need not exist.
        holder: What to call the other user, if there is one: "in use by another program".
    """
    return holding(_lock_file(path), as_path(path), holder)


def locked_after_waiting(path: PathLike, seconds: float) -> AbstractContextManager[None]:
    return holding(_lock_file(path), as_path(path), patience=seconds)


def is_held_here(path: PathLike) -> bool:
    """Whether this process has the lock."""
    return _lock_file(path) in _HELD


def _lock_file(path: PathLike) -> Path:
    target = real_path(path)
    if target.is_dir():
        return target / ".dudo.lock"
    return companion(target, f"{zlib.crc32(os.fsencode(target.name)):08x}.lock")


@contextmanager
def holding(
    lock_file: Path, named: Path, holder: str = "program", patience: float = 0
) -> Iterator[None]:
    """Hold a lock's own file, and then remove it. Errors speak of `named`."""
    import filelock  # It is slow to import, and only writers need it.

    lock = filelock.FileLock(lock_file, timeout=patience, thread_local=False)
    with termination_as_ctrl_c():
        with blamed_on(named, lock_file, lock_file.parent):
            lock_file.parent.stat()  # The library would make a missing folder.
            try:
                lock.acquire()
            except filelock.Timeout:
                raise InUseError(f"{named} is in use by another {holder}") from None
        try:
            _HELD.add(lock_file)
            yield
        finally:
            _HELD.discard(lock_file)
            # Removed while it is held, so that nobody can lock a file that is about to go.
            with suppress(OSError):
                lock_file.unlink()
            lock.release()
