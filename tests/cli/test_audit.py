"""`dudo audit`."""

import json
import shlex
import sys

import pexpect
import pytest

import dudo
from dudo._cli import main


def output(capsys, *words):
    assert main(["audit", *" ".join(words).split()]) == 0
    return capsys.readouterr().out


def test_a_match_as_json_and_in_words(capsys):
    line = "basic:tolerance=1 --match --dice 2 --rules perudo"
    result = dudo.audit(dudo.Match(2, rules="perudo"), "basic:tolerance=1")
    data = json.loads(output(capsys, line, "--json"))
    assert (data["lower"], data["upper"], data["exact"]) == (result.lower, result.upper, True)
    assert (data["match"], data["gains"], data["estimate"]) == (True, None, None)
    text = output(capsys, line)
    assert all(words in text for words in ("Match", str(result.lower)[:8], "Exact"))


def test_a_bot_in_a_lone_round_gets_the_command_for_its_match(capsys):
    line = "equilibrium --dice 2 2 --rules bluff --wild 6 --no-calza"
    text = output(capsys, line)
    assert "plays for the match" in text
    command = next(shlex.split(row) for row in text.splitlines() if "dudo audit" in row)
    data = json.loads(output(capsys, *command[2:], "--json"))
    assert (data["match"], data["dice"], data["rules"], data["note"]) == (
        True,
        [2, 2],
        "bluff",
        None,
    )
    assert data["upper"] < 1e-4 < json.loads(output(capsys, line, "--json"))["lower"]
    assert "Only a match of two" in output(capsys, "basic --dice 1 1 1 --faces 2")


def test_an_exploiter_that_is_behind_is_not_said_to_win_half(capsys):
    text = output(capsys, "bluffing --match --memory-limit 1")
    assert "from 0.000000000 to 1.000000000" in text
    assert "wins at least 0.0%" in text


def test_a_network_file_is_played_by_master(capsys, tmp_path):
    path = tmp_path / "own.network"
    dudo.train(dudo.Match(1), iterations=1, width=16, device="cpu", seed=1, out=path)
    data = json.loads(output(capsys, str(path), "--dice 1 --json"))
    assert data["lower"] == dudo.audit(dudo.Round(1), dudo.bot("master", network=path)).lower


def test_a_round_of_three_with_an_estimate(capsys):
    line = "bluffing --dice 2 2 2 --memory-limit 100kB --sample-time 0.05 --seed 1"
    data = json.loads(output(capsys, line, "--json"))
    assert (len(data["gains"]), data["stopped_by"]) == (3, "memory")
    assert data["lower"] <= data["estimate"]["value"] <= data["upper"]
    text = output(capsys, line)
    assert all(words in text for words in ("2, 2 and 2", "gain", "not proved", "memory limit"))


def test_a_file_is_audited_in_its_own_game(capsys, tmp_path):
    path = tmp_path / "match.dudo"
    dudo.solve(dudo.Match((2, 1), rules=dudo.Rules(faces=3))).save(path)
    data = json.loads(output(capsys, str(path), "--json"))
    assert (data["match"], data["dice"], data["exact"]) == (True, [2, 1], True)
    assert data["upper"] < 1e-3
    assert json.loads(output(capsys, str(path), "--dice 1 --json"))["dice"] == [1, 1]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("clever", "random, basic, extended"),
        ("missing.dudo", "missing.dudo"),
        ("basic --match --dice 1 1 1", "two players"),
        ("basic --time-limit 0", "above 0"),
    ],
)
def test_bad_input(capsys, line, message):
    assert main(["audit", *line.split()]) == 2
    assert message in capsys.readouterr().err


def test_ctrl_c_keeps_the_bounds():
    child = pexpect.spawn(sys.executable, ["-m", "dudo", "audit", "master"], timeout=60)
    child.expect("exploitability from")
    child.sendintr()
    child.expect("Stopped by Ctrl-C")
    child.expect(pexpect.EOF)
    assert child.wait() == 0
