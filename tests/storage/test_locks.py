import subprocess
import sys

import pytest

import dudo
from dudo._storage.locks import locked


@pytest.mark.parametrize("name", ["a.txt", "x" * 250, "."])
def test_a_second_holder_is_refused_under_any_name(name, tmp_path):
    link = tmp_path / "link"
    link.symlink_to(tmp_path / name)
    with locked(tmp_path / name), locked(tmp_path / f"{name}2"):
        for _ in range(2):  # A refusal leaves the lock as it was.
            refusal = pytest.raises(dudo.FileError, match="link is in use by another solve")
            with refusal, locked(link, "solve"):
                pass
    with locked(link):
        pass
    assert list(tmp_path.iterdir()) == [link]


def test_a_killed_holder_frees_its_lock(tmp_path):
    code = """if True:
        import sys
        from dudo._storage.locks import locked
        with locked(sys.argv[1]):
            print(flush=True)
            input()
    """
    command = [sys.executable, "-c", code, tmp_path / "a"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as holder:
        holder.stdout.readline()
        with pytest.raises(dudo.FileError, match="in use"), locked(tmp_path / "a"):
            pass
        holder.kill()
    with locked(tmp_path / "a"):
        pass
    assert not list(tmp_path.iterdir())


def test_a_missing_folder_is_named_and_not_made(tmp_path):
    with pytest.raises(FileNotFoundError, match="gone/a'"), locked(tmp_path / "gone" / "a"):
        pass
    assert not list(tmp_path.iterdir())
