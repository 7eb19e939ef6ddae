"""What an output may replace."""

import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

import dudo
from dudo._cli import main

FIXTURES = Path(__file__).parents[1] / "fixtures"
SMALL = dudo.Rules(faces=3)


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(line):
    return main(line.split())


def files():
    return {path.name: path.read_bytes() for path in Path().iterdir()}


@pytest.mark.parametrize("suffix", ["dudo", "flat"])
@pytest.mark.parametrize("game", ["--dice 2", "--dice 1 1 1", "--dice 2 --match"])
def test_a_worse_solution_goes_beside_a_better_one(game, suffix, capsys):
    good, spare = Path(f"good.{suffix}"), Path(f"good-2.{suffix}")
    solve = f"solve {game} --faces 3 --method cfr --out {good}"
    for _ in range(2):
        assert run(f"{solve} --target 0.02") == 0
    (before,) = files().values()
    capsys.readouterr()

    assert run(f"{solve} --iterations 1") == 0
    printed = capsys.readouterr()
    assert f"{good} is kept, as its exploitability is" in printed.err
    assert f"Saved to {spare}" in printed.out
    assert good.read_bytes() == before
    assert dudo.load(spare).exploitability > dudo.load(good).exploitability

    assert run(f"{solve} --iterations 1 --start {good}") == 0
    assert dudo.load(good).exploitability <= 0.02
    assert run(f"{solve} --iterations 1 --force") == 0
    assert files() == dict.fromkeys((good.name, spare.name), spare.read_bytes())


def test_an_exact_solution_stays_for_one_that_is_not():
    exact = dudo.solve(dudo.Round(1, SMALL), out="s")
    with pytest.warns(dudo.SaveWarning, match="holds an exact solution"):
        assert exact.save("s", flat=True) == Path("s-2")
    assert exact.save("s") == Path("s")


def test_a_match_may_grow_but_not_shrink():
    assert run("solve --match --faces 3 --dice 1 --out m") == 0
    assert run("solve --match --faces 3 --dice 2 1 --target 0.01 --start m --out m") == 0
    assert run("solve --match --faces 3 --dice 1 --out m") == 2
    assert dudo.load("m").match.dice == (2, 1)
    assert list(files()) == ["m"]


@pytest.mark.parametrize(
    "command",
    [
        "solve --dice 5 --out kept.png",
        "solve --dice 5 --match --out kept.png",
        "solve --dice 5 --plot kept.png",
        "train --out kept.png",
        *(f"export --format {form} --out kept.png" for form in ("mps", "efg", "npz")),
        "export --dice 5 --format csv --out kept.png",
    ],
)
def test_a_file_of_another_kind_or_game_is_refused_before_the_work(command, capsys):
    others = ["record-v1.txt", "solution-v1.dudo", "match-v1.flat", "checkpoint-v2.dudo"]
    others += ["multiway-v2.dudo", "practice-1.jsonl", "export-1.mps", "export-1.efg"]
    others += [
        "export-1.npz",
        "training-v1.dudo",
        *["network-v1.network"] * ("train" not in command),
    ]
    for name in others:
        shutil.copy(FIXTURES / name, "kept.png")
        assert run(command) == 2
        assert "will not write over kept.png" in capsys.readouterr().err
        assert files() == {"kept.png": (FIXTURES / name).read_bytes()}


@pytest.mark.parametrize("form", ["mps", "efg", "npz", "csv"])
def test_an_export_replaces_only_its_like(form):
    export = f"export --out game.{form} --faces"
    assert [run(f"{export} {rest}") for rest in ("2", "2", "3", "3 --force", "3")] == [
        0,
        0,
        2,
        0,
        0,
    ]


def test_even_force_respects_a_lock():
    code = "import dudo\nwith dudo.locked('m.efg'):\n print(flush=True)\n input()"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", code], **pipes) as holder:
        holder.stdout.readline()
        assert run("export --faces 2 --out m.efg --force") == 2
        assert run("solve --faces 2 --out m.efg --force") == 2
        holder.communicate(b"\n")
    assert not files()
    with dudo.locked("m.efg"):
        dudo.export(dudo.Round(1, SMALL), "m.efg")


def test_a_refused_save_loses_neither_file():
    Path("notes.txt").write_text("mine")
    solution = dudo.solve(dudo.Round(1, SMALL))
    with pytest.raises(dudo.FileError, match=r"The result is in notes-2\.txt"):
        solution.save("notes.txt")
    assert (Path("notes.txt").read_text(), dudo.load("notes-2.txt")) == ("mine", solution)


@pytest.mark.parametrize("suffix", ["png", "pdf", "svg", "eps", "jpg"])
def test_a_plot_replaces_a_plot(suffix):
    assert run(f"solve --faces 2 --plot p.{suffix}") == 0
    assert dudo.file_kind(f"p.{suffix}") == "a plot"


IN_PYTHON = "import dudo; dudo.solve(dudo.Round(4), target=1e-9, out='s', checkpoint='w')"
COMMAND = "-m dudo solve --dice 4 --target 1e-9 --out s --checkpoint w"


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send a child these signals")
@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
@pytest.mark.parametrize("words", [COMMAND.split(), ["-c", IN_PYTHON]], ids=["command", "python"])
def test_termination_saves_and_leaves_no_lock(name, words):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL, "text": True}
    with subprocess.Popen([sys.executable, *words], **pipes) as child:
        while child.poll() is None and not (Path("w").exists() and dudo.load("w").upper < 0.5):
            time.sleep(0.1)
        for _ in range(2):
            child.send_signal(getattr(signal, name))
        printed, _ = child.communicate(timeout=60)
    assert set(files()) == {"s", "w"}
    assert dudo.load("s").upper == dudo.load("w").upper < 0.5
    assert ("Saved to s" in printed) == ("The work is in w" in printed) == (words[0] == "-m")


def test_a_python_without_lzma_opens_all_that_it_can():
    code = """if True:
        import sys
        sys.modules["_lzma"] = None
        sys.modules.pop("lzma", None)
        import dudo
        dudo.solve(dudo.Match(1, rules=dudo.Rules(faces=2)), target=0.1).save("m")
        dudo.load("m").verify()
        dudo.presolved().round(1)
        try:
            dudo.load(sys.argv[1]).round(1)
        except dudo.FileError as error:
            print(error)
    """
    assert "without its lzma module" in subprocess.check_output(
        [sys.executable, "-c", code, FIXTURES / "match-v2.dudo"], text=True
    )
