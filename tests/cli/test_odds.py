import json

import pytest

from dudo._cli import main


def test_the_answer_is_in_a_player_s_words(capsys):
    assert main(["odds", "three", "sixes", "--dice", "3", "2", "--hand", "1", "3", "6"]) == 0
    assert capsys.readouterr().out.splitlines() == [
        "3x6 with 5 dice on the table in all; 1s count too.",
        "You hold 2, and need 1 from the other 2 dice.",
        "At least 3: 56%",
        "Exactly 3: 44%",
        "On average there are 2.7.",
    ]


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("5x1 --dice 5", "At least 5: about 1 in 7,800"),
        ("25x6 --dice 25", "At least 25: less than 1 in a billion"),
        ("9x6 --dice 5", "At least 9: impossible"),
        ("1x6 --dice 5 --hand 66", "At least 1: 100%\nExactly 1: impossible"),
        ("1x6 --dice 100", "At least 1: >99%"),
        ("2x6 --dice 5 --palifico-round", "only 6s count"),
        ("2x6 --dice 5 --palifico", "add --palifico-round"),
    ],
)
def test_the_edges(words, said, capsys):
    assert main(["odds", *words.split()]) == 0
    assert said in "".join(capsys.readouterr())


def test_json(capsys):
    assert main(["odds", "1x2", "--dice", "2", "--faces", "4", "--wild", "none", "--json"]) == 0
    assert json.loads(capsys.readouterr().out) == {
        "claim": "1x2",
        "dice": 2,
        "hand": [],
        "wild": None,
        "held": 0,
        "expected": 0.5,
        "at_least": 7 / 16,
        "exactly": 6 / 16,
    }
