import json
import os
import re
import zipfile

import numpy as np
import pytest

import dudo
from dudo._storage import archive
from dudo._storage.atomic import atomic_write, atomic_write_text

ARRAYS = {
    "big-endian": np.arange(6, dtype=">i4").reshape(2, 3).T,
    "empty": np.zeros((0, 3)),
    "scalar": np.array(True),
}


def read_all(path):
    file = archive.Archive(path)
    return file.header, {name: file[name] for name in file}


def rewrite(path, edit):
    """Change the header as a forger would, with a checksum to match."""
    with zipfile.ZipFile(path) as container:
        members = {name: container.read(name) for name in container.namelist()}
    contents = json.loads(members["header.json"])
    edit(contents)
    with path.open("w+b") as file:
        with zipfile.ZipFile(file, "w") as container:
            for name, data in (members | {"header.json": json.dumps(contents)}).items():
                container.writestr(name, data)
            container.comment = bytes(64)
        seal = archive._seal(file, container)
        file.seek(-64, os.SEEK_END)
        file.write(seal)


@pytest.fixture
def path(tmp_path):
    archive.write(tmp_path / "test.dudo", "test", {"a": [1, 2]}, ARRAYS, "stored")
    return tmp_path / "test.dudo"


@pytest.mark.parametrize("compression", ["stored", "deflate", "lzma"])
def test_contents_come_back(path, compression):
    given = ARRAYS | {"zeros": np.zeros(3_000_000, dtype=np.uint8)}
    archive.write(path, "test", {"a": [1, 2]}, given, compression)
    header, arrays = read_all(path)
    assert header == {"a": [1, 2]}
    assert arrays.keys() == given.keys()
    assert all(np.array_equal(arrays[name], given[name]) for name in given)


def test_any_changed_byte_or_other_length_is_refused_by_name(path):
    data = path.read_bytes()
    flips = [data[:at] + bytes([data[at] ^ 16]) + data[at + 1 :] for at in range(0, len(data), 3)]
    cuts = [data[:length] for length in range(0, len(data), 23)]
    for damaged in [*flips, *cuts, data[:-1], data + b"\n", b"\n" + data]:
        path.write_bytes(damaged)
        with pytest.raises(dudo.FileError, match=re.escape(str(path))):
            read_all(path)


def test_arrays_are_read_one_at_a_time(path):
    snapshot = archive.Archive(path, snapshot=True)
    data = bytearray(path.read_bytes())
    data[data.index(b"big-endian") + 12] ^= 1
    path.write_bytes(data)
    damaged = archive.Archive(path)
    assert damaged["scalar"]
    with pytest.raises(dudo.FileError):
        damaged["big-endian"]
    assert np.array_equal(snapshot["big-endian"], ARRAYS["big-endian"])


def test_a_file_that_was_replaced_is_not_mixed_with_the_old_header(path):
    opened = archive.Archive(path)
    archive.write(path, "test", {}, ARRAYS | {"scalar": np.array(False)})
    with pytest.raises(dudo.FileError, match="checksum"):
        opened["scalar"]


@pytest.mark.parametrize(
    ("edit", "words"),
    [
        (lambda contents: contents.update(version=3), "version 3.*upgrade dudo"),
        (lambda contents: contents.update(format="other"), "another format"),
        (lambda contents: contents.pop("arrays"), "lacks 'arrays'"),
        (lambda contents: contents["arrays"]["empty"].update(type="|O"), "plain numbers"),
        (lambda contents: contents["arrays"]["empty"].update(shape=[2**60]), "size"),
        (lambda contents: contents["arrays"]["empty"].update(shape=["x", 2**33]), "size"),
        (lambda contents: contents["arrays"]["scalar"].update(shape=[-1, -1]), "size"),
    ],
)
def test_forged_headers(path, edit, words):
    rewrite(path, edit)
    with pytest.raises(dudo.FileError, match=words):
        read_all(path)


def test_another_kind_of_file(path):
    with pytest.raises(dudo.FileError, match="holds a test, not a match"):
        archive.Archive(path, "match")
    with pytest.raises(dudo.FileError, match="holds a test, not a solution"):
        dudo.load(path)
    np.savez(path.with_suffix(".npz"), a=[1])
    with pytest.raises(dudo.FileError, match="not a dudo file"):
        dudo.load(path.with_suffix(".npz"))


def test_an_interrupted_write_keeps_the_old_file(path):
    def write():
        with atomic_write(path) as file:
            file.write(b"half")
            raise KeyboardInterrupt

    before = path.read_bytes()
    with pytest.raises(KeyboardInterrupt):
        write()
    assert path.read_bytes() == before
    assert list(path.parent.iterdir()) == [path]


def test_a_write_keeps_links_and_permissions(path):
    link = path.with_name("link")
    link.symlink_to(path)
    path.chmod(0o600)
    with atomic_write_text(link) as file:
        file.write("3×4\n")
    assert link.is_symlink()
    assert (path.read_bytes(), path.stat().st_mode & 0o777) == ("3×4\n".encode(), 0o600)


def test_a_failed_write_names_the_file_that_was_asked_for(tmp_path):
    with pytest.raises(FileNotFoundError, match=r"missing/a\.dudo"):
        archive.write(tmp_path / "missing" / "a.dudo", "test", {}, {})
    with pytest.raises(IsADirectoryError):
        archive.write(tmp_path, "test", {}, {})
