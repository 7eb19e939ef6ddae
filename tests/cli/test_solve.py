import json
import signal
import sys

import pexpect
import pytest

import dudo
from dudo._cli import main


def run_json(capsys, command):
    assert main([*command.split(), "--json"]) == 0
    return json.loads(capsys.readouterr().out)


def test_the_endgame(capsys):
    result = run_json(capsys, "solve --dice 1 1")
    assert (result["exact_value"], result["converged"]) == ("-7/258", True)
    assert result["lower"] <= -7 / 258 <= result["upper"]


def test_stopping_short_is_no_error(capsys, tmp_path):
    out, image = tmp_path / "round.dudo", tmp_path / "bounds.png"
    limits = "--target 1e-9 --memory-limit 4MB"
    result = run_json(capsys, f"solve --dice 4 3 {limits} --out {out} --plot {image}")
    assert (result["exact_value"], result["converged"]) == (None, False)
    assert result["stopped_by"] == "memory"
    assert run_json(capsys, "solve --dice 2 --iterations 9")["stopped_by"] == "iterations"
    assert run_json(capsys, f"verify {out}")["lower"] == result["lower"]
    assert image.read_bytes().startswith(b"\x89PNG")


def test_a_match_and_its_values(capsys, tmp_path):
    out = tmp_path / "match.dudo"
    result = run_json(capsys, f"solve --match --dice 2 1 --faces 3 --target 1e-3 --out {out}")
    states = run_json(capsys, f"values {out}")["states"]
    assert [state["dice"] for state in states] == [[1, 1], [2, 1]]
    assert states[1]["lower"] == result["lower"]
    assert main(["export", str(out), "--dice", "2", "1", "--out", str(tmp_path / "s.csv")]) == 0
    assert main(["show", str(out), "--dice", "1"]) == 0


def test_the_shipped_values(capsys):
    assert len(run_json(capsys, "values --rules perudo")["states"]) == 25
    assert main(["values"]) == 0
    assert " 1   48.643-48.644" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("solve --dice 5 5 --method lp", "cfr"),
        ("solve --dice 1 1 1 1 1 1 1", "a round has 2 to 6 players"),
        ("solve --match --dice 5 5 5", "only a match of two players"),
        ("solve --dice 5 --out no/such/folder.dudo", "cannot write no/such/folder.dudo"),
        ("solve --dice 5 --checkpoint no/such/folder.dudo", "no/such/folder.dudo"),
        ("solve --dice 5 --plot bounds.txt", "bounds.txt must end in"),
        ("values --faces 4", "dudo solve --match"),
    ],
)
def test_bad_input_gets_one_line(capsys, command, message):
    assert main(command.split()) == 2
    printed = capsys.readouterr()
    assert message in printed.err
    assert (printed.out, printed.err.count("\n")) == ("", 1)


@pytest.mark.parametrize(
    ("flags", "words"), [("", "Stopped at"), ("--target 1e-3", "Stopped short of the target, at")]
)
def test_only_a_target_that_was_given_is_said_to_be_missed(capsys, flags, words):
    assert main(f"solve --dice 1 --method cfr+ --iterations 2 {flags}".split()) == 0
    assert f"{words} the limit on iterations." in capsys.readouterr().out


@pytest.mark.parametrize("kind", [[], ["--match"]])
def test_ctrl_c_keeps_the_best_strategy(kind, tmp_path):
    out = tmp_path / "kept.dudo"
    words = ["-m", "dudo", "solve", "--dice", "5", "--target", "1e-9", "--out", str(out), *kind]
    with pexpect.spawn(
        sys.executable, words, encoding="utf-8", dimensions=(24, 160), timeout=60
    ) as terminal:
        terminal.expect(r"1 s: value from")
        terminal.kill(signal.SIGINT)
        terminal.expect("Stopped short")
        terminal.expect(pexpect.EOF)
    assert terminal.exitstatus == 0
    kept = dudo.load(out)
    assert kept.verify().exploitability <= kept.exploitability < 1
