"""The commands, on rounds of three or more players."""

import dataclasses
import json

import pytest

import dudo
from dudo._cli import main

GAME = dudo.Round((1, 2, 1), dudo.Rules(faces=3))


@pytest.fixture
def run(capsys):
    def run(*words, status=0):
        assert main(list(map(str, words))) == status
        output = capsys.readouterr()
        return json.loads(output.out) if "--json" in words else output.out + output.err

    return run


@pytest.fixture
def path(tmp_path):
    dudo.solve(GAME).save(tmp_path / "table.dudo")
    return tmp_path / "table.dudo"


def test_csv_comes_from_a_file_or_from_a_solve(run, path, tmp_path):
    run("export", path, "--out", tmp_path / "loaded.csv")
    run("export", "--dice", *GAME.dice, "--faces", 3, "--out", tmp_path / "solved.csv")
    dudo.export(dudo.load(path), tmp_path / "python.csv")
    assert len({file.read_text() for file in tmp_path.glob("*.csv")}) == 1


@pytest.mark.parametrize("name", ["table.dudo", "table.flat"])
def test_solve_and_verify(run, tmp_path, name):
    solved = run("solve", "--dice", 1, 2, 1, "--faces", 3, "--out", tmp_path / name, "--json")
    expected = dudo.solve(GAME)
    assert (solved["values"], solved["gains"]) == (list(expected.values), list(expected.gains))
    assert solved["exploitability"] == expected.exploitability <= 1e-3
    assert (solved["converged"], solved["stopped_by"]) == (True, "target")
    assert run("verify", tmp_path / name, "--json")["gains"] == solved["gains"]
    text = run("verify", tmp_path / name)
    assert "Round with dice 1, 2 and 1" in text
    assert f"Seat 2: value {expected.values[2]:+.9f}, and deviating alone gains at most" in text


@pytest.mark.parametrize("field", ["values", "gains"])
def test_verify_catches_a_false_figure(run, path, field):
    solution = dudo.load(path)
    first, *rest = getattr(solution, field)
    dataclasses.replace(solution, **{field: (first - 1e-5, *rest)}).save(path)
    assert run("verify", path, "--json", status=1)["confirmed"] is False


def test_show_lists_every_claim_that_play_reaches(run, path):
    strategy, shown = dudo.load(path).strategy, run("show", path, "--all", "--json")

    def rows(history):
        seat, claims = len(history) % 3, set()
        for hand in map(tuple, GAME.hands(seat).tolist()):
            mix = strategy.probabilities(hand, history)
            if strategy.reach(hand, history) > 0 and set(mix) != {"dudo"}:
                claims |= set(mix) - {"dudo"}
                yield (history, hand), (seat, mix)
        for claim in claims:
            yield from rows((*history, claim))

    listed = {
        (tuple(row["history"]), tuple(row["hand"])): (row["player"], row["actions"])
        for row in shown["rows"]
    }
    assert listed == dict(rows(()))
    one_hand = run("show", path, "--hand", "2,3", "--all", "--json")["rows"]
    assert one_hand == [row for row in shown["rows"] if row["hand"] == [2, 3]] != []
    assert "The player in seat 2, after 1x2 1x3" in run("show", path, "--history", "1x2 1x3")


def test_audit_and_export_take_the_file(run, path, tmp_path):
    audited = run("audit", path, "--json")
    assert audited["exact"]
    assert audited["upper"] == pytest.approx(dudo.load(path).exploitability)
    run("export", path, "--out", tmp_path / "table.flat")
    assert dudo.load(tmp_path / "table.flat") == dudo.load(path)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("show --dice 1 1 1", "dudo solve --dice 1 1 1 --out FILE"),
        ("show PATH --hand 1,2,3", "the players hold 1, 2 and 1"),
        ("show PATH --dice 1 2", "is for the dice (1, 2, 1)"),
        ("solve --dice 1 2 --start PATH", "is a solution of Round(dice=(1, 2, 1)"),
        ("solve --dice 1 1 1 --method lp", "three or more players"),
        ("export PATH --out PATH.efg", "holds a game"),
        ("export --dice 1 1 1 --out PATH.mps", "can be exported as efg"),
        ("values PATH", "not of a match"),
        ("advise --hand 1 --solution PATH", "is a solution for 3 players"),
    ],
)
def test_refusals(run, path, words, message):
    assert message in run(*(word.replace("PATH", str(path)) for word in words.split()), status=2)
