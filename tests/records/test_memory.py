"""Records in which some dice are not remembered."""

import dataclasses
import random

import pytest

import dudo
from dudo._cli import main
from dudo._front import wording
from dudo._front.sitting import saved_sittings
from models.table import plausible_action, random_match

TOP = "players: Mia, Leo, Kim\ndice: 3\n"
ROUND = "Mia: rolls 2 5 5\nMia: 2x5\nLeo: 3x5\nKim: 4x5\nMia: dudo\n"
PERUDO = "rules: perudo\n" + TOP + ROUND  # The call is on line 8.
DUDO = "rules: dudo\n" + TOP + ROUND
BOXED = "rules: perudo-boxed\n" + TOP + ROUND.replace("dudo", "calza")
MIA_GOES_OUT = DUDO + "count: 7\n"


def played(rng):
    table = dudo.Table(random_match(rng, house=rng.random() < 0.7), rng.getrandbits(32))
    for _ in range(rng.choice([7, 60])):
        if table.over:
            break
        seat = rng.randrange(table.match.players)
        try:
            table.apply("calza" if rng.random() < 0.2 else "100x1", seat=seat)
        except dudo.IllegalMoveError:
            table.apply(plausible_action(rng, table.legal_actions()))
    return table


def recalled(rng, table):
    """As seat 0 might tell it, and the hands that the telling gives."""
    whole = dataclasses.replace(table.record, seed=None)
    lines, known = [str(whole).partition("\nround 1")[0]], []
    moves = list(whole.moves())
    for number, recorded in enumerate(whole.rounds, 1):
        known.append([])
        for seat, hand in enumerate(recorded.hands):
            kept = len(hand) if seat == 0 else rng.choice([0, 0, 0, 1, len(hand)])
            known[-1].append((*hand[:kept], *[0] * (len(hand) - kept)))
            if hand and (kept or rng.random() < 0.3 or not recorded.hands[0]):
                lines.append(f"Seat {seat}: rolls {wording.hand_text(known[-1][-1])}")
        lines += [f"Seat {move.seat}: {move.action}" for move in moves if move.round == number]
        for result in table.results[number - 1 : number]:
            fates = [
                f"Seat {seat} {'gains' if change > 0 else 'loses'} {abs(change)} dice"
                for seat, change in enumerate(result.dice_change)
                if change
            ]
            lines += fates if fates and rng.random() < 0.6 else [f"count: {result.count}"]
    return "\n".join(lines), known


@pytest.mark.parametrize("seed", range(40))
def test_a_match_from_memory_is_the_match_that_was_played(seed):
    rng = random.Random(seed)
    table = played(rng)
    text, known = recalled(rng, table)
    record = dudo.Record.parse(text)
    assert [list(recorded.hands) for recorded in record.rounds] == known
    assert record.winner == table.winner
    for told, real, hands in zip(record.results, table.results, known, strict=False):
        assert told.count in (None, real.count)
        assert told == dataclasses.replace(real, hands=tuple(hands), count=told.count)
    assert len(record.results) == len(table.results)
    for move, (before, action) in zip(record.moves(), table.record.replay(), strict=True):
        is_known = all(known[move.round - 1][move.seat])
        assert move.view == (before.view(move.seat) if is_known else None)
        assert (move.action, move.move) == (action, len(before.history) + 1)
    again = dudo.Record.parse(str(record))
    assert (again, again.comments, str(again)) == (record, {}, str(record))


@pytest.mark.parametrize(
    ("text", "count", "dice_change"),
    [
        (PERUDO + "count: 3", 3, (0, 0, -1)),
        (PERUDO + "count: ?\nKim loses", None, (0, 0, -1)),
        (PERUDO + "Mia wins", None, (0, 0, -1)),
        (PERUDO + "Kim has two dice left", None, (0, 0, -1)),
        (PERUDO + "Mia: rolls 1 6", None, (-1, 0, 0)),
        (PERUDO.replace("2 5 5", "2 5 5\nKim: 15?"), None, (-1, 0, 0)),
        (DUDO + "Kim loses 2 dice", 2, (0, 0, -2)),
        (DUDO + "Mia loses a die", 5, (-1, 0, 0)),
        (DUDO + "Mia loses a die\nLeo loses a die", 4, (-1, -1, 0)),
        (DUDO + "Leo loses a die", 4, (-1, -1, 0)),
        (DUDO + "Mia is out", None, (-3, 0, 0)),
        (BOXED + "Mia wins", 4, (0, 0, 0)),
        (BOXED + "Mia loses a die", None, (-1, 0, 0)),
        ("penalty: shed\n" + PERUDO + "Mia sheds a die", None, (-1, 0, 0)),
        ("faces: 2\n" + TOP + "Mia: 1 2 2\n9x2 dudo", 9, (0, -1, -1)),
    ],
)
def test_what_came_of_the_call_follows_from_what_is_said(text, count, dice_change):
    (result,) = dudo.Record.parse(text).results
    assert (result.count, result.dice_change) == (count, dice_change)


@pytest.mark.parametrize(
    "hands",
    [
        "Leo: rolls ? ? ?\nKim: ???",
        "Leo: ?\nKim has 3 dice",
        "Mia has three dice, Leo: [?, ?, ?]",
        "Kim ?-?-?",
    ],
)
def test_unknown_hands_as_people_type_them(hands):
    typed = PERUDO.replace("Mia: 2x5", f"{hands}\nMia: 2x5")
    assert dudo.Record.parse(typed + "count: 3") == dudo.Record.parse(PERUDO + "count: 3")


def test_unknown_hands_name_the_players_and_may_start_in_mid_match():
    record = dudo.Record.parse("Mia has 2 5 5\nLeo has 1 die\nKim: ? ?\nLeo: 2x5")
    assert record.names == ("Mia", "Leo", "Kim")
    assert record.rounds[0].hands == ((2, 5, 5), (0,), (0, 0))
    assert dudo.Record.parse(str(record)) == record


def test_two_numbers_from_a_player_with_unknown_dice_are_a_claim():
    record = dudo.Record.parse(DUDO + "count: 5\nMia: 1 6\nKim: 2 4")
    assert record.rounds[1].actions == ("2x4",)


def test_a_player_who_is_out_need_remember_no_more():
    record = dudo.Record.parse(MIA_GOES_OUT + "Mia is out\nLeo won the match")
    assert (len(record.rounds), record.winner, record.notes) == (1, None, {"winner": "Leo"})
    assert dudo.Record.parse(str(record)) == record
    watched = dudo.Record.parse(MIA_GOES_OUT + "Kim: 6x2\nLeo: dudo\nKim is out\nLeo wins")
    assert (watched.winner, watched.notes) == (1, {})
    assert [move.action for move in watched.moves() if move.view] == ["2x5", "dudo"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (PERUDO, "^line 8, 'Mia: dudo'.*Kim loses 1 die; or Mia loses 1 die.*'count: 3'$"),
        (PERUDO + "Mia: 1 1 6\nKim: 3x2\nMia: dudo\n2x2", "^line 11.*not every die is known"),
        (DUDO + "Kim loses", "^line 8.*Kim loses 2 dice; or Kim loses 1 die"),
        (BOXED, "^line 8.*no dice change hands"),
        (PERUDO + "count: 1", "line 9.*the count is from 2 to 8"),
        (PERUDO + "count: 9", "line 9.*the count is from 2 to 8"),
        (PERUDO + "Mia loses\ncount: 3", "line 10.*the count is from 4 to 8"),
        (BOXED + "Mia loses\ncount: 4", "line 10.*from 2 to 8, and not 4"),
        (PERUDO + "count: 3\nMia loses a die", "line 10.*the count is 3: Kim loses 1 die"),
        (PERUDO + "Leo loses a die", "line 9.*Kim loses 1 die; or Mia loses 1 die"),
        (PERUDO + "Kim loses two dice", "line 9.*'penalty: difference' would allow it"),
        (PERUDO + "count: 3\nKim: ? ? ?\nKim: 1x2", "line 10.*Kim has 2 dice here, not 3"),
        (PERUDO + "count: 3\nMia: 1 6\n", "line 10.*Mia has 3 dice here, not 2"),
        (PERUDO + "count: 3\nKim: 2 4", "^line 10.*a hand or a claim"),
        (PERUDO + "count: 3\nLeo wins the match", "line 10.*Leo has 3 left"),
        (MIA_GOES_OUT + "Leo wins the match\nKim: 1x2", "line 11.*already over"),
        (MIA_GOES_OUT + "Mia wins the match", "line 10.*Mia has 0 left"),
        (TOP + "Mia: 2 5\nMia: 1x5", "this hand has 2 dice, not 3"),
        (PERUDO.replace("dice: 3\n", ""), "Leo has no hand, so say how many dice"),
        (TOP + "Leo has 2 dice\nLeo: ? ? ?", "line 4.*Leo has 2 dice, not 3"),
        ("seed: 1\n" + PERUDO, "Leo has no hand.*no seed"),
        (ROUND, "line 1.*the hands name only Mia.*'players: Ann, Bob'"),
        ("players: 3\n" + ROUND, "line 2.*the hands name only Mia"),
    ],
)
def test_what_is_contradictory_or_left_open_is_refused(text, message):
    with pytest.raises(dudo.InputError, match=message):
        dudo.Record.parse(text)


def test_a_round_s_end_is_told_without_the_count():
    record = dudo.Record.parse(PERUDO + "Kim loses a die")
    assert wording.reveal(record.results[0], record) == [
        "Mia challenged four 5s.",
        "The claim was false.",
        "Kim lost 1 die.",
    ]


def test_it_cannot_be_resumed(tmp_path, capsys):
    record, path = dudo.Record.parse(PERUDO + "count: 3"), tmp_path / "match.txt"
    record.save(path)
    for needs_every_die in (record.table, record.replay):
        with pytest.raises(dudo.InputError, match=r"can be reviewed.*Leo's dice in round 1"):
            needs_every_die()
    for flag in ("--resume", "--save"):
        assert main(["play", flag, str(path)]) == 2
        assert "cannot be resumed: it is from memory" in capsys.readouterr().err
    warnings = []
    assert not list(saved_sittings(tmp_path, "*.txt", warnings.append))
    assert "it is from memory" in warnings[0]
    assert dudo.Record.load(path) == record
