"""Many records at once, from files and folders."""

import dataclasses
import os
import warnings
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TypeAlias

from dudo._base import checks
from dudo._base.errors import FileError, InputError, RecordWarning
from dudo._game.names import name_key
from dudo._records.record import Record
from dudo._storage.kinds import file_kind
from dudo._storage.paths import PathLike, as_path

RecordsLike: TypeAlias = Record | PathLike | Iterable[Record | PathLike]


@dataclasses.dataclass
class Season:
    """By source, which is a file's path, or such as "record 3" for the third `Record` given."""

    records: dict[str, Record] = dataclasses.field(default_factory=dict)
    passed_over: dict[str, str] = dataclasses.field(default_factory=dict)

    def names(self, only: Iterable[str] | str | None = None) -> dict[str, str]:
        """Each name as it is first spelt, by its key and in that order."""
        every = [name for record in self.records.values() for name in record.names]
        names = dict(sorted({name_key(name): name for name in reversed(every)}.items()))
        if only is None:
            return names
        wanted = [only] if isinstance(only, str) else list(only)
        for name in wanted:
            if name_key(checks.instance("a player's name", name, str)) not in names:
                raise InputError(f"{name!r} is not one of the players, {', '.join(names.values())}")
        return {key: name for key, name in names.items() if key in map(name_key, wanted)}


def read_season(given: RecordsLike) -> Season:
    """Each match once. What is passed over gets a warning, or an error if nothing is left."""
    season = Season()
    sources: dict[object, str] = {}
    for source, each in _sources(given):
        try:
            record = _readable(each)
        except (InputError, OSError) as error:
            why = getattr(error, "strerror", None) or str(error).removeprefix(f"{source}: ")
            season.passed_over[source] = why
            continue
        # A copy would narrow every interval, and add no evidence.
        first = sources.setdefault((record.match, record.names, record.rounds), source)
        if first == source:
            season.records[source] = record
        else:
            season.passed_over[source] = f"it is the same match as {first}"
    if not season.records:
        reasons = (f"\n{source}: {why}" for source, why in season.passed_over.items())
        raise FileError(f"there is no record to read{''.join(reasons)}")
    for source, why in season.passed_over.items():
        warnings.warn(f"{source} is passed over: {why}", RecordWarning, stacklevel=3)
    for source, record in season.records.items():
        if record.rules_assumed:
            doubt = f"{source} names no rules, so they are taken to be {record.match.rules}"
            warnings.warn(doubt, RecordWarning, stacklevel=3)
    return season


def _sources(given: RecordsLike) -> Iterator[tuple[str, Record | Path]]:
    listed = [given] if isinstance(given, Record | str | os.PathLike) else given
    if not isinstance(listed, Iterable):
        raise TypeError(f"records must be a Record, a file, a folder or a list of them: {given!r}")
    met = set()
    for number, each in enumerate(listed, 1):
        if isinstance(each, Record):
            yield f"record {number}", each
            continue
        for path in _files(as_path(each)):
            if (real := os.path.realpath(path)) not in met:
                met.add(real)
                yield str(path), path


def _files(path: Path) -> list[Path]:
    """Those of a folder and of the folders in it, but for hidden ones. If none, the path itself."""
    found: list[Path] = []
    refused: list[OSError] = []
    for folder, inner, names in os.walk(path, onerror=refused.append):
        inner[:] = [name for name in inner if not name.startswith(".")]
        files = (Path(folder, name) for name in names if not name.startswith("."))
        found += (file for file in files if file.is_file() or not file.exists())
    return sorted(found + [Path(error.filename) for error in refused]) or [path]


def _readable(given: Record | Path) -> Record:
    if isinstance(given, Record):
        record = given
    elif given.is_dir():
        os.listdir(given)  # One that may not be read is not called empty.
        raise InputError("no file was found in this folder")
    elif given.is_file() and (kind := file_kind(given)) not in ("a match's record", "other data"):
        raise InputError(f"it holds {kind}")
    else:
        record = Record.load(given, strict=False)
    if not any(played.actions for played in record.rounds):
        faults = (played.skipped for played in record.rounds if played.skipped)
        raise InputError(next(faults, "it has no move"))
    return record
