"""Files of the flat form, which the core reads and writes."""

from dudo import _core
from dudo._storage.atomic import atomic_write
from dudo._storage.paths import PathLike, as_path

_START = b"dudo flat "


def is_flat(path: PathLike) -> bool:
    with as_path(path).open("rb") as file:
        return file.read(len(_START)) == _START


def read_flat(path: PathLike) -> "_core.Flat":
    """A match; or a round's strategy, its bounds or values and gains, and if it converged."""
    named = as_path(path)
    return _core.from_flat(named.read_bytes(), str(named).encode(errors="replace").decode())


def write_flat(path: PathLike, data: bytes) -> None:
    with atomic_write(path) as file:
        file.write(data)
