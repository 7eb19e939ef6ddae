"""A solve loses nothing that can be kept."""

import itertools
import json
import re
import shutil
import subprocess
import sys

import pytest

import dudo
from dudo._cli import main
from dudo._solvers import memory
from dudo._storage import archive

GAMES = [dudo.Round(2), dudo.Match(2)]


@pytest.mark.parametrize("game", GAMES, ids=repr)
def test_a_second_solve_on_one_checkpoint_is_refused(game, tmp_path):
    path = tmp_path / "work.dudo"

    def try_another(_):
        with pytest.raises(dudo.FileError, match=r"work\.dudo is in use by another solve"):
            dudo.solve(game, target=0.5, checkpoint=path)
        raise StopIteration

    assert dudo.solve(game, checkpoint=path, progress=try_another).stopped_by == "interrupt"
    assert dudo.solve(game, target=0.5, checkpoint=path).converged


@pytest.mark.parametrize("flags", list(itertools.product(["--out", "--checkpoint"], repeat=2)))
def test_no_two_solves_write_one_file(flags, tmp_path, monkeypatch, capsys):
    first, second = (["solve", "--target", "0.1", flag, str(tmp_path / "s")] for flag in flags)
    solve, statuses = dudo.solve, []

    def try_another(_):
        monkeypatch.undo()
        statuses.append(main(second))
        raise StopIteration

    def interrupted(game, **options):
        return solve(game, **options | {"method": "cfr", "progress": try_another})

    monkeypatch.setattr(dudo, "solve", interrupted)
    assert (main(first), statuses) == (0, [2])
    assert "is in use by another" in capsys.readouterr().err
    assert [path.name for path in tmp_path.iterdir()] == ["s"]


@pytest.mark.parametrize("game", GAMES, ids=repr)
def test_ctrl_c_carries_the_best_solution(game, tmp_path):
    def press(progress):
        if progress.exploitability < 0.1:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt) as interrupt:
        dudo.solve(game, target=1e-9, checkpoint=tmp_path / "work.dudo", progress=press)
    kept = interrupt.value.solution
    assert (kept.stopped_by, kept.converged) == ("interrupt", False)
    assert dudo.load(tmp_path / "work.dudo").exploitability == kept.exploitability < 0.1


@pytest.mark.parametrize("kind", [[], ["--match"]])
def test_vanished_folders_lose_neither_the_bounds_nor_the_solution(
    kind, tmp_path, monkeypatch, capsys
):
    gone, solve = tmp_path / "gone", dudo.solve
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))

    def solve_as_it_vanishes(game, progress, **options):
        return solve(game, progress=lambda _: shutil.rmtree(gone, ignore_errors=True), **options)

    monkeypatch.setattr(dudo, "solve", solve_as_it_vanishes)
    for out in (tmp_path / "out.dudo", gone / "out.dudo"):
        gone.mkdir()
        files = ["--checkpoint", str(gone / "work.dudo"), "--out", str(out)]
        assert main(["solve", "--dice", "2", "--target", "0.05", "--json", *files, *kind]) == 2
        printed = capsys.readouterr()
        assert f"could not write the checkpoint {gone / 'work.dudo'}" in printed.err
        kept = out if out.exists() else re.search("is in (.*) instead", printed.err)[1]
        assert dudo.load(kept).lower == json.loads(printed.out)["lower"]


def test_outputs_that_cannot_work_are_refused_before_the_solve(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "loop").symlink_to("loop")
    for flags, message in [
        ("--checkpoint s --out ./s", "--out would overwrite the file of --checkpoint"),
        ("--out ~nouser/x", "cannot write ~nouser/x"),
        ("--out loop", "cannot write loop"),
        ("--cache", "--cache needs --match"),
    ]:
        assert main(["solve", "--dice", "5", *flags.split()]) == 2
        assert message in capsys.readouterr().err


def test_a_checkpoint_that_cannot_resume_fails_verify_and_keeps_its_best(tmp_path, capsys):
    path = tmp_path / "work.dudo"
    solved = dudo.solve(dudo.Round(2), target=0.05, checkpoint=path)
    assert main(["verify", str(path)]) == 0
    file, data = archive.Archive(path, snapshot=True), bytearray(path.read_bytes())
    arrays = {name: file[name] for name in file}
    data[data.index(b"opener/state") + 100] ^= 1
    for damage in (
        lambda: path.write_bytes(data),
        lambda: archive.write(
            path, "checkpoint", file.header, arrays | {"opener/state": arrays["opener/state"][:-3]}
        ),
    ):
        damage()
        assert main(["verify", str(path)]) == 2
        assert f"{path} is damaged" in capsys.readouterr().err
        assert dudo.load(path).strategy == solved.strategy


def test_work_that_does_not_fit_the_memory_limit_stays_in_its_checkpoint(tmp_path):
    game, path = dudo.Round(3), tmp_path / "work.dudo"
    first = dudo.solve(game, target=2e-2, checkpoint=path)
    before = path.read_bytes()
    again = dudo.solve(game, target=1e-3, checkpoint=path, memory_limit=len(before))
    assert (again.stopped_by, again.exploitability) == ("memory", first.exploitability)
    assert path.read_bytes() == before


@pytest.mark.parametrize(
    ("own", "file"),
    [("0::/a/b", "a/memory.max"), ("3:cpu:/\n2:memory:/a", "memory/memory.limit_in_bytes")],
)
def test_a_container_limits_the_memory(own, file, tmp_path, monkeypatch):
    limit = memory.usable_memory() // 2
    for name, text in {"own": own, "a/b/memory.max": "max", file: str(limit)}.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(f"{text}\n")
    monkeypatch.setattr(memory, "_OWN_GROUPS", tmp_path / "own")
    monkeypatch.setattr(memory, "_GROUPS", tmp_path)
    assert memory.usable_memory() < limit


UNDER_A_LIMIT = """
import sys, psutil, dudo
solve, process = dudo.solve, psutil.Process()
limit = process.memory_info().vms + 40_000_000
process.rlimit(psutil.RLIMIT_AS, (limit, limit))
solution = solve(dudo.Round(5), target=1e-9, threads=1, checkpoint=sys.argv[1])
solve(dudo.Match(1), target=0.1, threads=1).save(sys.argv[2])
print(solution.stopped_by, solution.exploitability)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux limits the address space")
def test_a_solve_under_the_limit_of_its_process_returns_its_best(tmp_path):
    command = [sys.executable, "-c", UNDER_A_LIMIT, tmp_path / "work.dudo", tmp_path / "match.dudo"]
    stopped_by, exploitability = subprocess.check_output(command, text=True).split()
    assert stopped_by == "memory"
    assert dudo.load(tmp_path / "work.dudo").exploitability == float(exploitability) < 0.5
    assert dudo.load(tmp_path / "match.dudo").verify().converged
