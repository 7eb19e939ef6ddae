"""The container of every binary file: a zip of little-endian arrays and a JSON header.

The header lists each array's type, shape and SHA-256. The zip's comment is the SHA-256 of the
header and of the zip's own records. So a change anywhere is noticed, and yet one array can be read
without the others.
"""

import io
import json
import math
import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, BinaryIO, Literal, TypeAlias

import numpy as np
from numpy.typing import NDArray

from dudo import _core
from dudo._base.errors import FileError
from dudo._storage.atomic import PathLike, as_path, atomic_write
from dudo._storage.signatures import kind_by_signature

if TYPE_CHECKING:
    import zipfile

FORMAT_VERSION = 2

# The options that version 1 knows, with their words.
_FIRST_RULES = {
    **dict.fromkeys(("faces", "wild", "palifico", "calza"), ()),
    "order": ("dudo", "perudo", "quantity", "face"),
    "wild_claims": ("always", "not-opening", "never"),
    "penalty": ("one", "difference"),
    "next_opener": ("winner", "loser"),
}

Compression: TypeAlias = Literal["stored", "deflate", "lzma"]

_HEADER = "header.json"
_TYPES = frozenset(np.dtype(code).newbyteorder("<").str for code in "?bBhHiIqQefd")
# Zip's number for each method, and the most that one byte of it can expand to.
_METHODS = {"stored": 0, "deflate": 8, "lzma": 14}
_EXPANSION = {0: 1, 8: 1100, 14: 8000}
_CHUNK = 1 << 16
_LOCAL_RECORD_BYTES = 30
_SEAL_BYTES = 64


def version_for(rules: Mapping[str, object]) -> int:
    """The oldest version that can hold a solution for these rules, which most releases read."""
    known = (
        name in _FIRST_RULES and (not isinstance(value, str) or value in _FIRST_RULES[name])
        for name, value in rules.items()
    )
    return 1 if all(known) else 2


def has_lzma() -> bool:
    """A Python that was built without its library lacks the module."""
    try:
        import lzma  # noqa: F401
    except ImportError:
        return False
    return True


def write(
    path: PathLike,
    kind: str,
    header: Mapping[str, Any],
    arrays: Mapping[str, NDArray[Any]],
    compression: Compression = "deflate",
    version: int = 1,
) -> None:
    """Write a file atomically. The same contents always give the same bytes."""
    import hashlib
    import zipfile

    listing = {}
    with atomic_write(path) as file:
        with zipfile.ZipFile(file, "w") as container:
            for name, given in arrays.items():
                array = np.asarray(given, dtype=given.dtype.newbyteorder("<"), order="C")
                if array.dtype.str not in _TYPES:
                    raise TypeError(f"the array {name} has type {array.dtype}, not a plain number")
                data = array.reshape(-1).view(np.uint8).data
                listing[name] = {
                    "type": array.dtype.str,
                    "shape": array.shape,
                    "sha256": hashlib.sha256(data).hexdigest(),
                }
                member = zipfile.ZipInfo(f"arrays/{name}")
                member.compress_type, member.file_size = _METHODS[compression], len(data)
                with container.open(member, "w") as stream:
                    for start in range(0, len(data), _CHUNK):  # Ctrl-C is heard between chunks.
                        stream.write(data[start : start + _CHUNK])
            contents = {"format": "dudo", "version": version, "kind": kind}
            text = json.dumps(contents | {"header": header, "arrays": listing}, allow_nan=False)
            container.writestr(zipfile.ZipInfo(_HEADER), text)
            container.comment = bytes(_SEAL_BYTES)
        seal = _seal(file, container)
        file.seek(-_SEAL_BYTES, os.SEEK_END)
        file.write(seal)


def _seal(file: BinaryIO, container: "zipfile.ZipFile") -> bytes:
    """The checksum of each member's record, and of everything from the header on."""
    import hashlib

    digest = hashlib.sha256()
    for member in container.infolist():
        file.seek(member.header_offset)
        digest.update(file.read(_LOCAL_RECORD_BYTES))
    file.seek(container.getinfo(_HEADER).header_offset)
    digest.update(file.read()[:-_SEAL_BYTES])
    return digest.hexdigest().encode()


class Archive:
    """A file whose header has been read and checked. `archive[name]` reads and checks one array.

    No file stays open. With `snapshot`, the packed bytes are kept in memory, so that arrays can
    still be read after the file is replaced or removed.
    """

    kind: str
    header: dict[str, Any]

    def __init__(self, path: PathLike, kind: str | None = None, *, snapshot: bool = False) -> None:
        self.path = as_path(path)
        self._location = self.path.absolute()
        if other := kind_by_signature(path):
            raise FileError(f"{self.path} holds {other}, not a {kind or 'solution'}")
        self._snapshot = self.path.read_bytes() if snapshot else None
        with self._opened() as (file, container):
            contents = json.loads(self._read(container, _HEADER).tobytes())
            if contents["format"] != "dudo":
                raise ValueError("its header is of another format")
            if contents["version"] > FORMAT_VERSION:
                raise FileError(
                    f"{self.path} has format version {contents['version']}, and this release of "
                    f"dudo reads up to {FORMAT_VERSION}: upgrade dudo to open it"
                )
            if container.infolist()[0].header_offset or container.comment != _seal(file, container):
                raise ValueError("its header does not match its checksum")
            self.kind, self.header = str(contents["kind"]), dict(contents["header"])
            self._listing: dict[str, Any] = dict(contents["arrays"])
        if kind is not None and self.kind != kind:
            raise FileError(f"{self.path} holds a {self.kind}, not a {kind}")

    def __iter__(self) -> Iterator[str]:
        return iter(self._listing)

    def __contains__(self, name: object) -> bool:
        return name in self._listing

    def size(self, name: str) -> int:
        """An array's bytes, without reading it."""
        with self._opened() as (_, container):
            return container.getinfo(f"arrays/{name}").file_size

    def __getitem__(self, name: str) -> NDArray[Any]:
        import hashlib

        with self._opened() as (_, container):
            listed, member = self._listing[name], f"arrays/{name}"
            if listed["type"] not in _TYPES:
                raise ValueError(f"the array {name} is not of plain numbers")
            dtype, shape = np.dtype(listed["type"]), listed["shape"]
            sound = all(isinstance(length, int) and length >= 0 for length in shape)
            if (
                not sound
                or container.getinfo(member).file_size != math.prod(shape) * dtype.itemsize
            ):
                raise ValueError(f"the array {name} is not of the size that the header gives")
            data = self._read(container, member)
            if hashlib.sha256(data.data).hexdigest() != listed["sha256"]:
                raise ValueError(f"the array {name} does not match its checksum")
            array: NDArray[Any] = data.view(dtype).reshape(shape)
            return array

    @contextmanager
    def interpreting(self) -> Iterator[None]:
        """Turn the errors that nonsense in the file causes in the block into a FileError."""
        try:
            yield
        except FileError:
            raise
        except (ValueError, TypeError, LookupError, ArithmeticError, AttributeError) as error:
            reason = f"it lacks {error}" if isinstance(error, KeyError) else error
            raise FileError(
                f"{self.path} is damaged, altered or not a dudo file: {reason}"
            ) from error

    @contextmanager
    def _opened(self) -> Iterator[tuple[BinaryIO, "zipfile.ZipFile"]]:
        import zipfile
        import zlib

        unreadable: tuple[type[Exception], ...]
        unreadable = (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError)
        if has_lzma():
            import lzma

            unreadable += (lzma.LZMAError,)
        file = self._location.open("rb") if self._snapshot is None else io.BytesIO(self._snapshot)
        with file, self.interpreting():
            try:
                size = file.seek(0, os.SEEK_END)
                with zipfile.ZipFile(file) as container:
                    if sum(member.compress_size for member in container.infolist()) > size:
                        raise ValueError("it lists more than it holds")
                    yield file, container
            except unreadable as error:
                raise ValueError(f"it is cut short or unreadable ({error})") from error

    def _read(self, container: "zipfile.ZipFile", name: str) -> NDArray[np.uint8]:
        if name not in container.namelist():
            raise KeyError(name)
        member = container.getinfo(name)
        if member.compress_type == _METHODS["lzma"] and not has_lzma():
            raise FileError(
                f"{self.path} is packed with LZMA, and this Python was built without its lzma "
                "module: use one that has it"
            )
        expansion = _EXPANSION.get(member.compress_type, 0)
        if member.file_size > member.compress_size * expansion:
            raise ValueError(f"{name} claims more bytes than it can hold")
        if member.file_size > _core.physical_memory():
            raise FileError(f"{self.path} holds an array that is larger than this machine's memory")
        data = np.empty(member.file_size, dtype=np.uint8)
        with container.open(member) as stream:
            for start in range(0, len(data), _CHUNK):
                data.data[start : start + _CHUNK] = stream.read(_CHUNK)
        return data
