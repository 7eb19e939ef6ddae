import errno
import os
import subprocess
import sys

import pytest

from dudo._storage.atomic import atomic_write, atomic_write_text


def write(path, text="new"):
    with atomic_write_text(path) as file:
        file.write(text)


def test_the_next_write_removes_the_draft_of_a_killed_one(tmp_path):
    path = tmp_path / "a[1].txt"
    bystander = tmp_path / ".a[1].txt.0123456789ab.bak"
    write(path, "old")
    write(bystander)
    code = """if True:
        import os, sys
        from dudo._storage.atomic import atomic_write
        with atomic_write(sys.argv[1]) as file:
            file.write(b"half")
            os._exit(0)
    """
    subprocess.run([sys.executable, "-c", code, path], check=True)
    assert path.read_text() == "old"
    assert list(tmp_path.glob(".*.tmp"))
    write(path)
    assert set(tmp_path.iterdir()) == {path, bystander}


def test_a_draft_in_progress_is_left_alone(tmp_path):
    with atomic_write(tmp_path / "a") as slow:
        slow.write(b"slow")
        write(tmp_path / "a", "quick")
    assert (tmp_path / "a").read_text() == "slow"


def test_a_full_disk_names_the_file_and_keeps_the_old_one(tmp_path, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    write(tmp_path / "a.txt", "old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError, match=r"No space left.*a\.txt'"):
        write(tmp_path / "a.txt")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


@pytest.mark.parametrize("name", ["loop", "loop/a", "gone/a", "file/a", "~no-such-user/a"])
def test_a_path_that_leads_nowhere_is_named(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    os.symlink("loop", "loop")
    write("file")
    with pytest.raises(OSError, match=f"'{name}'"):
        write(name)
    assert sorted(os.listdir()) == ["file", "loop"]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such permissions")
def test_a_private_file_is_never_open_to_others(tmp_path):
    (tmp_path / "old").touch(mode=0o644)
    for path in (tmp_path / "new", tmp_path / "old"):
        with atomic_write_text(path, private=True) as file:
            assert os.fstat(file.fileno()).st_mode & 0o777 == 0o600
        assert path.stat().st_mode & 0o777 == 0o600
