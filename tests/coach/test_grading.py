import csv
import io

import pytest

import dudo

# Bob challenges a claim that his own hand proves.
BLUNDER = """
rules: {rules}
players: Ann, Bob
Ann: rolls {ann}
Bob: rolls 4 4
Ann: 1x4
Bob: dudo
"""


def blunder(rules="perudo", ann="2 4"):
    return dudo.Record.parse(BLUNDER.format(rules=rules, ann=ann))


@pytest.mark.parametrize("rules", ["perudo", "dudo", "liars-dice", "perudo\nfaces: 4"])
def test_a_hopeless_challenge_gives_up_much(rules):
    record = blunder(rules)
    opening, challenge = dudo.review(record).decisions
    assert (opening.round, opening.move, opening.player, opening.action) == (1, 1, "Ann", "1x4")
    assert opening.method == ("search" if "faces" in rules else "solution")
    assert opening.action_probability == challenge.advice.claim_probability == 1
    assert challenge.advice == dudo.advise((4, 4), (2, 2), "1x4", record.match.rules)
    assert challenge.best != "dudo"
    assert challenge.given_up > 0.15
    assert (challenge.grade, challenge.action_kind, challenge.action_odds) == (
        "blunder",
        "challenge",
        0,
    )


def test_a_certain_loss_of_a_die_is_worth_the_state_that_follows():
    challenge = dudo.review(blunder(), players="bob").decisions[0]
    following = dudo.presolved("perudo").states[1, 2]
    assert challenge.win_probability == pytest.approx((following.value + 1) / 2, abs=1e-3)


def test_a_grade_ignores_the_hidden_dice():
    first, second = (dudo.review(blunder(ann=ann), players="Bob") for ann in ("2 4", "6 6"))
    assert first.decisions == second.decisions


def test_a_whole_match_is_graded_alike_in_parts(tmp_path):
    table = dudo.Table(dudo.Match(2, 3, "perudo-boxed"), 5, names=["=1+1", "Bob", "Cy"])
    moves = 0
    while not table.over:
        moves += 1
        table.apply(dudo.bot("random").act(table.view(), moves))
    table.record.save(tmp_path / "match.txt")
    seen = []
    whole = dudo.review(tmp_path / "match.txt", progress=lambda *counts: seen.append(counts))
    assert len(whole.decisions) == moves
    assert seen[-1] == (moves, moves)
    for decision in whole.decisions:
        assert 0 <= decision.given_up <= 1 - decision.win_probability + 1e-9
    part = dudo.review(table.record, players=["Bob"], rounds=[1, 2])
    assert part.decisions
    assert list(part.decisions) == [d for d in whole.decisions if d.player == "Bob" and d.round < 3]
    rows = list(csv.DictReader(io.StringIO(whole.to_csv())))
    assert rows[0]["player"] == "'=1+1"
    assert sum(float(row["estimated_given_up"]) for row in rows) == pytest.approx(
        sum(whole.given_up.values())
    )


@pytest.mark.parametrize(
    ("options", "message"), [({"players": "Cy"}, "Ann, Bob"), ({"rounds": [2]}, "round must be")]
)
def test_unknown_players_and_rounds_are_refused(options, message):
    with pytest.raises(dudo.InputError, match=message):
        dudo.review(blunder(), **options)


def test_a_challenge_of_a_proved_claim_is_charged_against_the_safe_raise():
    record = "rules: dudo\ndice: 5\nAnn: 2 6\nBob: 6 6 6 6 6\nAnn: 4x6\nBob: dudo"
    (challenge,) = dudo.review(dudo.Record.parse(record), players="Bob").decisions
    assert challenge.best == "5x6"
    assert challenge.given_up > 0.15


FROM_MEMORY = """
rules: perudo
players: Ann, Bob, Cy
dice: 3
Ann: rolls 2 4 4
Ann: 2x4
Bob: 3x4
Cy: 4x4
Ann: dudo
count: 3

Ann: rolls 1 5 6
Bob: rolls ? ? ?
Cy: 2x5
Ann: 3x5
Bob: 4x5
Cy: 5x5
Ann: dudo
Cy loses a die
"""


def test_a_game_from_memory_is_graded_where_the_dice_are_known():
    remembered = dudo.review(dudo.Record.parse(FROM_MEMORY)).decisions
    assert [made.action for made in remembered] == ["2x4", "dudo", "3x5", "dudo"]
    table = dudo.Table(dudo.Match(3, 3, "perudo"), names=["Ann", "Bob", "Cy"])
    for hands, moves in (
        ([(2, 4, 4), (1, 2, 3), (5, 5, 6)], "2x4 3x4 4x4 dudo"),
        ([(1, 5, 6), (2, 2, 3), (3, 4)], "2x5 3x5 4x5 5x5 dudo"),
    ):
        table.deal(hands)
        for action in moves.split():
            table.apply(action)
    # The reveal that is not remembered teaches nothing, so only the first round is the same.
    assert remembered[:2] == dudo.review(table.record, players="Ann").decisions[:2]


def test_a_move_outside_the_advice_leaves_the_advice_as_it_was():
    table = dudo.Table(dudo.Match(2, 3, "perudo"), hands=[(2, 3), (4, 4), (5, 6)])
    advice = dudo.advise(table.view())
    table.apply("6x5")
    (made,) = dudo.review(table.record).decisions
    assert "6x5" not in advice.values
    assert vars(made.advice) == vars(advice)
    assert (made.grade, made.action_odds) == ("blunder", 0)
    assert 0 < made.given_up < advice.win_probability - made.win_probability
