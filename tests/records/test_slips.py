"""A slip at the table, or a gap in the record, costs a review only its own round."""

import csv
import dataclasses
import json
import random
import re
import warnings

import pytest

import dudo
from dudo._cli import main
from models.table import plausible_action, random_match

TOP = "rules: perudo\nplayers: Mia, Leo\ndice: 3\n"
FIRST = "Mia: rolls 1 5 5\nLeo: rolls 3 4 5\nMia: 2x5\nLeo: 5x5\nMia: dudo\n"  # Lines 4 to 8.
SECOND = "Mia: rolls 2 2 6\nLeo: rolls 3 4\nLeo: 1x3\nMia: 2x2\nLeo: 3x4\nMia: dudo\n"
THIRD = "Mia: rolls 2 3 6\nLeo: rolls 4\nLeo: 1x4\nMia: 2x6\nLeo: dudo\n"  # From line 15.
GAME = TOP + FIRST + SECOND + THIRD
MEMORY = re.sub("Leo: rolls.*\n", "", GAME).replace("Mia: dudo", "Mia: dudo\nLeo loses a die")
MEMORY += "Mia loses a die\n"


def lenient(text):
    return dudo.Record.parse(text, strict=False)


def graded(record):
    return [(move.round, move.action, move.view) for move in record.moves()]


def without_past(moves):
    return [(n, action, view and repr(view)) for n, action, view in moves]


@pytest.mark.parametrize("game", [GAME, MEMORY], ids=["whole", "from memory"])
@pytest.mark.parametrize(
    ("old", "new", "kept", "reason"),
    [
        ("Leo: 3x4", "Leo: 1x4", 0, "1x4 is not higher than 2x2"),
        ("Mia: 2x2\n", "", 0, "it is Mia's turn"),
        ("Mia: 2x2", "Mia: too toos", 0, "cannot read"),
        ("rolls 2 2 6", "rolls 2 2 0", 0, "from 1 to 6, not 0"),
        ("rolls 2 2 6", "rolls 2 2", 0, "Mia has 3 dice here, not 2"),
        ("3x4\nMia: dudo", "3x4\nMia: dudo\ncount: 7", 0, "the count is"),
        ("Leo: 3x4", "Leo: ?", 2, "not remembered"),
        ("Mia: 2x2", "Mia bid something", 1, "not remembered"),
        ("3x4\nMia: dudo", "3x4", 3, "has not ended"),
    ],
)
def test_a_fault_costs_only_its_own_round(game, old, new, kept, reason):
    record, clean = lenient(game.replace(old, new)), lenient(game)
    assert [bool(each.skipped) for each in record.rounds] == [False, True, False]
    assert re.match(rf"line \d+.*{reason}", record.rounds[1].skipped)
    moves = without_past(graded(clean))
    assert without_past(graded(record)) == moves[: 3 + kept] + moves[7:]
    assert [record.result_of(n) for n in (1, 2, 3)] == [clean.results[0], None, clean.results[2]]
    assert [*record.moves()][-2].view.past == clean.results[:1]
    assert str(record) == game.replace(old, new)
    for needs_every_move in (record.table, record.replay):
        with pytest.raises(dudo.InputError, match="no table to replay"):
            needs_every_move()


@pytest.mark.parametrize("seed", range(40))
def test_the_rounds_after_any_skipped_one_are_as_they_were_played(seed):
    """With the opener, the palifico and the veterans that the rules give them."""
    rng = random.Random(seed)
    rules = dudo.Rules.preset(
        "perudo-boxed", next_opener=rng.choice(["rotate", "loser"]), palifico_change="veterans"
    )
    table = dudo.Table(dudo.Match(2, 4, rules) if seed % 2 else random_match(rng, house=True), seed)
    while not table.over and len(table.results) < 8:
        table.apply(plausible_action(rng, table.legal_actions()))
    whole = dataclasses.replace(table.record, seed=None)
    top, *rounds = re.sub(", palifico", "", str(whole)).split("\n\nround ")
    lost = rng.randrange(len(table.results))
    rounds[lost] = re.sub(r"\d+x\d+", "?", rounds[lost])
    rounds[-1] += f"\ndice: {' '.join(map(str, table.dice))}" * table.over
    if seed % 2:  # Only the rules then say who opens.
        rounds[lost + 1 :] = [re.sub(r"Seat \d: (?!rolls)", "", r) for r in rounds[lost + 1 :]]
    with warnings.catch_warnings(action="ignore"):
        record = lenient("\n\nround ".join([top, *rounds]))
    for move, true in zip(
        record.moves(), [m for m in whole.moves() if m.round != lost + 1], strict=True
    ):
        assert (move.seat, move.action, repr(move.view)) == (
            true.seat,
            true.action,
            repr(true.view),
        )
        assert move.view.legal_actions() == true.view.legal_actions()


@pytest.mark.parametrize(
    ("old", "new", "warning"),
    [
        ("Leo: 1x3\nMia: 2x2\n", "Mia: 2x2\n", "line 11.*Leo's turn to open"),
        (SECOND + THIRD, SECOND.replace("3 4\n", "3 4 4\n"), "line 10.*Leo has 2 dice here, not 3"),
        ("Mia: dudo\nMia: rolls 2 2", "Mia: dudo\nwow\nMia: rolls 2 2", "line 9.*cannot read"),
    ],
)
def test_a_round_that_is_sound_in_itself_is_graded_with_a_warning(old, new, warning):
    with pytest.warns(dudo.RecordWarning) as seen:
        record = lenient(GAME.replace(old, new))
    assert re.match(warning, str(seen[0].message))
    assert not any(each.skipped for each in record.rounds)
    with pytest.raises(dudo.InputError, match=warning):
        dudo.Record.parse(GAME.replace(old, new))


def test_without_an_outcome_the_review_waits_for_the_dice():
    text = MEMORY.replace("Leo loses a die\n", "", 1).replace("Leo: 1x3\nMia: 2x2\nLeo: 3x4", "?")
    text = text.replace("Mia: rolls 2 2 6\n", "Mia: rolls ?\n")
    with pytest.warns(dudo.RecordWarning, match="line 7.*not every die is known"):
        record = lenient(text.replace("Mia: rolls 2 3 6", "dice: 3 1\nMia: rolls 2 3 6"))
    assert "how many dice" in record.rounds[1].skipped
    assert [move.view.dice for move in record.moves() if move.view] == [(3, 3), (3, 3), (3, 1)]


def test_a_second_match_is_skipped():
    record = lenient("rules: perudo\nMia: 1\nLeo: 2\nMia: 2x6\nLeo: dudo\n" + FIRST + SECOND)
    assert record.winner == 1
    assert ["already over" in (each.skipped or "") for each in record.rounds] == [False, True, True]


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        (GAME.replace("5x5", "2x4").replace("2x2", "1x2").replace("3x4", "1x2"), [7, 12, 13]),
        (GAME.replace("1 5 5", "1 5 9").replace("5x5", "what").replace("2x6", "9x6"), [4, 7, 18]),
        (
            GAME.replace("perudo", "poker").replace(": 3\n", ": x\n").replace("2x6", "eh"),
            [1, 3, 18],
        ),
    ],
)
def test_every_fault_is_reported_at_once_with_its_line(text, lines):
    with pytest.raises(dudo.InputError) as refusal:
        dudo.Record.parse(text)
    assert list(map(int, re.findall(r"^line (\d+)", str(refusal.value), re.M))) == lines


def test_rules_that_were_only_assumed_are_not_graded_by_where_others_fit():
    unnamed = GAME.removeprefix("rules: perudo\n")
    with pytest.raises(dudo.InputError, match=r"taken to be dudo\. In the header, 'rules: perudo'"):
        lenient(unnamed)
    with pytest.raises(dudo.InputError, match="'rules: perudo' fits all but line 17"):
        lenient(unnamed.replace("2x6", "1x2"))


def test_every_form_of_the_review_says_what_it_skipped(tmp_path, capsys):
    path = tmp_path / "game.txt"
    path.write_text(GAME.replace("Leo: 3x4", "Leo: 1x4"))
    reason = "line 13, 'Leo: 1x4': round 2, move 3: 1x4 is not higher than 2x2"
    review = dudo.review(path)
    assert {decision.round for decision in review.decisions} == {1, 3}
    assert review.skipped == (dudo.Skip(round=2, move=1, reason=reason),)
    assert not dudo.review(path, rounds=[1]).skipped

    def printed(*flags):
        assert main(["review", str(path), *flags]) == 0
        return capsys.readouterr().out

    assert f"Round 2 is skipped:\n{reason}\n" in printed()
    assert json.loads(printed("--json"))["skipped"] == [{"round": 2, "move": 1, "reason": reason}]
    rows = list(csv.DictReader(printed("--csv").splitlines()))
    assert [row["round"] for row in rows] == list("1112333")
    assert (rows[0]["hand"], rows[3]["grade"], rows[3]["reason"]) == ("[1 5 5]", "skipped", reason)


def test_the_review_speaks_to_you_and_says_which_rules_it_assumed(tmp_path, capsys):
    (tmp_path / "game.txt").write_text("You: 4 4\nLeo: 2 3\nLeo: 1x4\nYou: dudo")
    assert main(["review", str(tmp_path / "game.txt")]) == 0
    shown = capsys.readouterr().out
    assert "Your chance to win" in shown
    assert "taken to be dudo" in shown


def test_a_slip_does_not_turn_claims_into_hands_or_hands_into_claims():
    with pytest.raises(dudo.InputError, match=r"line 4.*3x3 is not higher than 4x3"):
        lenient("players: Leo, Mia\nMia: rolls 2 4 4 5 6\nLeo: 4 3\nMia: 3 3\nLeo: dudo")
    wrong_opener = GAME.replace("rolls ", "").replace("Leo: 1x3\nMia: 2x2\nLeo: 3x4", "Mia: 4x4")
    with pytest.warns(dudo.RecordWarning):
        record = lenient(wrong_opener.replace("4x4\nMia: dudo", "4x4\nLeo: dudo"))
    assert record.rounds[1].hands == ((2, 2, 6), (3, 4))


def test_a_table_that_played_on_after_a_miscount_is_followed():
    text = "rules: perudo\nMia: 3 5\nLeo: 2\nMia: 1x5\nLeo: dudo\nMia: 4\nLeo: 6\nMia: 1x4"
    with pytest.warns(dudo.RecordWarning):
        assert [move.round for move in lenient(text).moves()] == [1, 1, 2]
    with pytest.raises(dudo.InputError, match=r"line 7.*Leo has 0 dice here, not 1"):
        dudo.Record.parse(text)
