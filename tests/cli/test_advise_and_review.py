import dataclasses
import json
import os
import subprocess
import sys

import pytest

import dudo
from dudo._cli import main
from dudo._front import advice_wording
from dudo._percent import percent

TYPED = """\
rules: perudo
players: [red]Ann, Bob
[red]Ann: rolls 2 4
Bob: rolls 4 4
[red]Ann: one four
Bob: liar!
"""


def test_advise_prints_what_the_library_says(capsys):
    words = ["advise", "--hand", "1,3,3,5,6", "--dice", "5", "5", "--history", "3x6 4x2"]
    advice = dudo.advise((1, 3, 3, 5, 6), (5, 5), ["3x6", "4x2"])
    assert main([*words, "--json"]) == 0
    assert json.loads(capsys.readouterr().out) == vars(advice)
    assert main(words) == 0
    text = capsys.readouterr().out
    assert "4x2 is true 21% of the time" in text
    assert "\n".join((advice.reason, *advice.remarks, f"Source: {advice.source}. ")) in text
    assert "Your opponent claimed 4x2: that " in text
    rows = {line.split()[0]: line.split()[1:5] for line in text.splitlines()}
    columns = advice.actions, advice.odds, advice.loss_probability, advice.values
    figures = [column.get("dudo", 0) for column in columns]
    assert rows["dudo"] == list(map(percent, figures))


@pytest.mark.parametrize("named", [["perfect"], ["basic:tolerance=1", "unknown"]])
def test_advise_takes_opponents(capsys, named):
    position = ["--hand", "25", "--dice", "2,2,2", "--history", "2x3"]
    shown = json.loads(advised(capsys, *position, "--opponents", *named).out)
    opponents = named * 2 if len(named) == 1 else named
    assert shown == vars(dudo.advise("25", (2, 2, 2), "2x3", opponents=opponents))
    assert shown != json.loads(advised(capsys, *position).out)


def test_advise_knows_what_calza_can_win_back(capsys):
    position = ["--hand", "44", "--dice", "2,2,2", "--history", "3x4", "--rules", "perudo-boxed"]
    full = json.loads(advised(capsys, *position, "--starting-dice", "2").out)
    short = json.loads(advised(capsys, *position).out)
    assert short["values"]["calza"] > full["values"]["calza"]


def test_advise_knows_a_palifico_round(capsys):
    position = "--hand 1 4 --dice 1 2 3 --history two fours --rules perudo --palifico-round"
    assert main(["advise", *position.split(), "--json"]) == 0
    advice = json.loads(capsys.readouterr().out)
    assert all(action == "dudo" or action.endswith("x4") for action in advice["actions"])
    assert advice["claim_probability"] == pytest.approx(1 - (5 / 6) ** 4)


def test_advise_refuses_a_falling_history(capsys):
    assert main(["advise", "--hand", "133", "--history", "3x6 2x2"]) == 2
    assert "2x2" in capsys.readouterr().err


def test_a_fall_that_is_larger_than_the_cost_says_how_much_of_it_counts():
    first = dudo.review(dudo.Record.parse(TYPED)).decisions[0]
    fallen = dataclasses.replace(first, win_probability=first.advice.win_probability - 0.1)
    whole, part = (dataclasses.replace(fallen, given_up=cost) for cost in (0.095, 0.011))
    said = advice_wording.fall(whole, "Your")
    assert "count" not in said
    assert advice_wording.fall(part, "Your") == (
        f"{said} Only 1.1 points count, as the rest is uncertain."
    )


def test_review_reads_a_typed_record(tmp_path, capsys):
    path = tmp_path / "typed.txt"
    path.write_text(TYPED)
    assert main(["review", str(path)]) == 0
    text = capsys.readouterr().out
    assert "[red]Ann gave up an estimated" in text
    assert "points in 1 decision: 1 blunder." in text
    assert "dudo: Bob's chance to win the match fell from " in text
    assert "own dice proved 1x4, so the call could only fail." in " ".join(text.split())
    assert "Bob challenged one 4. There were 3: the claim held. Bob lost 1 die." in text
    assert main(["review", str(path), "--json", "--player", "Bob"]) == 0
    (decision,) = json.loads(capsys.readouterr().out)["decisions"]
    assert (decision["hand"], decision["action"]) == ([4, 4], "dudo")
    assert decision["given_up"] == dudo.review(path).decisions[1].given_up


def test_review_reads_a_game_from_memory(tmp_path, capsys):
    path = tmp_path / "typed.txt"
    path.write_text(TYPED.replace("rolls 2 4", "rolls ? ?") + "Bob loses a die\n")
    assert main(["review", str(path)]) == 0
    text = capsys.readouterr().out
    assert "[red]Ann: ? ?" in text
    assert "Bob gave up" in text
    assert "Ann gave up" not in text
    assert main(["review", str(path), "--player", "[red]Ann"]) == 0
    assert "only if all of its player's dice are remembered" in capsys.readouterr().out


@pytest.mark.parametrize(("flags", "name"), [([], b"Jos\\xe9"), (["--csv"], "José".encode())])
def test_review_works_in_an_ascii_terminal(tmp_path, flags, name):
    path = tmp_path / "typed.txt"
    path.write_text(TYPED.replace("Bob", "José"), encoding="utf-8")
    command = [sys.executable, "-m", "dudo", "review", path, *flags]
    assert name in subprocess.check_output(command, env=os.environ | {"PYTHONIOENCODING": "ascii"})


def test_review_names_the_line_at_fault(tmp_path, capsys):
    path = tmp_path / "typed.txt"
    path.write_text(TYPED.replace("one four", "nine fours"))
    assert main(["review", str(path)]) == 2
    assert "line 5" in capsys.readouterr().err


def advised(capsys, *words):
    assert main(["advise", *words, "--json"]) == 0
    return capsys.readouterr()


@pytest.mark.parametrize(
    "typed",
    [
        "--dice 5 4 --history 2x3 --history 3x4",
        "--dice 5,4 --history 2 3 --history tres cuatros",
        "--dice 5, 4 --history 2x3,3x4",
    ],
)
def test_advise_takes_a_position_as_people_type_it(capsys, typed):
    clean = advised(capsys, "--hand", "13356", "--dice", "5", "4", "--history", "2x3 3x4")
    assert advised(capsys, "--hand", "1-3-3-5-6", *typed.split()) == clean


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("advise --hand 13 --hand 44", "--hand: given twice"),
        ("advise --hand 13 --dice 2 --dice 3", "--dice: given twice"),
        ("show --hand 1 --hand 4", "--hand: given twice"),
        ("claims --dice 2,x", "whole numbers"),
    ],
)
def test_flags_that_could_mean_two_things_are_refused(capsys, words, message):
    with pytest.raises(SystemExit, match="2"):
        main(words.split())
    assert message in capsys.readouterr().err


@pytest.mark.parametrize(
    ("position", "pointed"),
    [
        ("--dice 1 2 3 --palifico", True),
        ("--dice 1 2 3 --rules perudo-boxed", True),
        ("--dice 1 2 3 --palifico-round", False),
        ("--dice 1 2 3", False),
        ("--dice 3 2 1 --palifico", False),
        ("--dice 1 2 --palifico", False),
    ],
)
def test_advise_points_to_a_palifico_round(capsys, position, pointed):
    shown = advised(capsys, "--hand", "24", "--history", "1x4", *position.split())
    assert ("add --palifico-round" in shown.err) == pointed


def test_review_prints_a_warning_as_one_line(tmp_path, capsys):
    path = tmp_path / "typed.txt"
    path.write_text(f"Supper at Gran's\n{TYPED}")
    assert main(["review", str(path)]) == 0
    (line,) = capsys.readouterr().err.splitlines()
    assert line.startswith(f"dudo review: warning: {path}: line 1")


def test_a_closed_pipe_is_no_failure(tmp_path):
    path = tmp_path / "typed.txt"
    path.write_text(TYPED)
    reader, writer = os.pipe()
    os.close(reader)
    command = [sys.executable, "-m", "dudo", "review", path]
    done = subprocess.run(command, stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (0, b"")


def test_a_cached_solution_is_found_for_its_own_rules_alone(cache, tmp_path, capsys):
    dudo.solve(dudo.Match(2, rules=dudo.Rules.preset("perudo", faces=4)), target=0.05, cache=True)
    position = ["--hand", "24", "--rules", "perudo", "--faces", "4"]
    assert json.loads(advised(capsys, *position).out)["source"] == "equilibrium"
    assert json.loads(advised(capsys, *position, "--penalty", "shed").out)["source"] == "search"
    path = tmp_path / "typed.txt"
    path.write_text("faces: 4\n" + TYPED)
    assert dudo.review(path).decisions[0].method == "solution"
    (file,) = cache.iterdir()
    file.write_bytes(b"damaged")
    for words in (["advise", *position], ["review", str(path)]):
        assert main(words) == 2
        assert str(file) in capsys.readouterr().err
