"""All that is written: file formats, checkpoints, the cache, locks, and what may be replaced."""

from dudo._storage.kinds import file_kind
from dudo._storage.locks import locked
from dudo._storage.output import Output

__all__ = ["Output", "file_kind", "locked"]
