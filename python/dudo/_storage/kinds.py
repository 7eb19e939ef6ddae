"""What a file holds."""

import contextlib

from dudo._base.errors import FileError
from dudo._storage.archive import Archive
from dudo._storage.paths import PathLike
from dudo._storage.signatures import kind_by_signature

_BY_ARCHIVE = {
    "solution": "a solution",
    "match": "a solution",
    "multiway solution": "a solution",
    "checkpoint": "a solve's checkpoint",
    "multiway checkpoint": "a solve's checkpoint",
    "training": "a training's checkpoint",
}


def file_kind(path: PathLike) -> str:
    """What a file holds, whatever its name.

    Args:
        path: The file.

    Returns:
        One of "a solution", "a solve's checkpoint", "a network", "a training's checkpoint",
        "a match's record", "a plot", "a CSV export", "an MPS export", "an EFG export",
        "an NPZ export" and "other data". Only a header is read, so the rest may be damaged.
    """
    if kind := kind_by_signature(path):
        return kind
    with contextlib.suppress(FileError, KeyError):
        return _BY_ARCHIVE[Archive(path).kind]
    return "other data"
